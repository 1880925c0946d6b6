import { bars } from "../charts/bars";
import { WIDE } from "../charts/frame";
import { againstSize } from "../charts/scatter";
import { seriesChart } from "../charts/series";
import { distinctColour, MOST_DISTINCT } from "../colours";
import { chip } from "../controls";
import { h, link } from "../dom";
import { nameOf, probability } from "../names";
import { figure, panel } from "../panel";
import { address, change, changed, optionList, wordAddress } from "../route";
import { anyWord, search } from "../search";
import { ask, distinct, has, number, report, type Row, run, text } from "../source";
import { dataTable } from "../tables";
import { linesAddress, linesPanel } from "./concordance";
import { contexts } from "./contexts";
import type { View } from "./view";

const seriesOf = (word: string | string[]) => ({ name: "series", parameters: { word } });

async function rowsOf(words: string[]): Promise<Row[]> {
  return (await Promise.all(words.map((word) => ask(seriesOf(word))))).flatMap((t) => t.rows);
}

const measure = (words: string[], column: string, name: string, about: string) =>
  panel(
    {
      id: column,
      title: `${name} ${run.ordered ? "over time" : "by slice"}`,
      about,
      csv: seriesOf(words),
    },
    async () => {
      const rows = await rowsOf(words);
      return figure(seriesChart(rows, distinct(rows, "word"), column));
    },
  );

function dynamism(words: string[]) {
  const about = "The sum of the steps of CCS from slice to slice.";
  const wide = run.counted === (run.base !== null); // or it would stand alone in its row
  const options = { id: "dynamism", title: "Dynamism D", about, wide, csv: seriesOf(words) };
  return panel(options, async () => {
    const rows = (await rowsOf(words)).filter((row) => row.slice === run.slices[0]);
    const remarks = rows.flatMap((row) => {
      const word = `“${text(row, "word")}”`;
      if (!has([row], "dynamism")) return `${word} has no D, as some slices do not measure it.`;
      const q = number(row, "dynamism_q");
      return isNaN(q) ? [] : `For ${word}, q = ${probability(q)}.`;
    });
    if (!has(rows, "dynamism")) return { body: [], remarks };
    const colour = (row: Row) => distinctColour(rows.indexOf(row));
    const look = { chance: "dynamism_expected", colour, width: wide ? WIDE : undefined };
    return figure(bars(rows, { by: "word", column: "dynamism", ...look }), remarks);
  });
}

const size = (word: string, column: string) =>
  panel(
    {
      id: `${column}-size`,
      title: `${nameOf(column)} of “${word}” against slice size`,
      about: "Where it follows the size, it tells more of the corpus than of the word.",
    },
    async () => {
      const [rows, slices] = await Promise.all([rowsOf([word]), ask({ name: "slices" })]);
      const joined = rows.map((row, i) => ({ ...row, measured: slices.rows[i]?.measured }));
      return figure(againstSize(joined, "measured", column));
    },
  );

function numbers(word: string) {
  const title = `Counts and measures of “${word}”`;
  return panel({ id: "series", title, wide: true, csv: seriesOf(word) }, async () => {
    const { columns, rows, remarks } = await ask(seriesOf(word));
    const varying = columns.filter((name) => name !== "word" && !name.startsWith("dynamism"));
    return { body: [dataTable(title, varying, rows)], remarks };
  });
}

function heading(word: string, words: string[]): HTMLElement {
  const others = (one: string) => words.filter((other) => other !== one);
  const chips = words.map((each, i) =>
    chip(
      link(i ? changed({ w: [each, ...others(each)], slice: "" }) : undefined, each),
      distinctColour(i),
      () => change({ w: others(each), ...(i ? {} : { slice: "" }) }),
    ),
  );
  const lines = linesAddress(word);
  return h(
    "div",
    { class: "heading" },
    h("h1", {}, word),
    lines && link(lines, "Concordance"),
    run.map && link(address("map", { w: word }), "On the map"),
    h(
      "div",
      { class: "controls" },
      ...(words.length > 1 ? chips : []),
      words.length < MOST_DISTINCT &&
        search("compare", "Compare with…", anyWord, (added) => change({ w: [...words, added] })),
    ),
  );
}

function noWord(): View {
  const links = (report?.words ?? []).map((word) => link(wordAddress(word), word));
  const advice = report
    ? `This report has pages for ${links.length ? "these words." : "no words."}`
    : "Find a word with the field above. The key / takes you there.";
  return {
    title: "Word",
    content: [
      h("div", { class: "heading" }, h("h1", {}, "Word"), h("p", {}, advice)),
      links.length > 0 && h("div", { class: "controls bar" }, ...links),
    ],
  };
}

export async function wordView(): Promise<View> {
  const words = optionList("w").slice(0, MOST_DISTINCT);
  const [word] = words;
  if (!word) return noWord();
  await rowsOf(words); // so that an unknown word is one message, and not one in every panel
  const several = run.slices.length > 1;
  const lines = { name: "concordance", parameters: { word } };
  return {
    title: word,
    content: [
      heading(word, words),
      measure(words, "ccs", "CCS", "The mean cosine to the closest words. Lower is more specific."),
      measure(words, "fcs", "FCS", "The mean cosine to all other words. Lower is more specific."),
      run.counted && measure(words, "per_million", "Frequency", "Occurrences in a million tokens."),
      run.base !== null &&
        measure(words, "base_distance", "Base distance", "1 − cosine with the vector in the base."),
      run.rankings.includes("dynamism") && dynamism(words),
      ...contexts(word),
      report?.text && linesPanel({ id: "text", title: `“${word}” in the text`, csv: lines }),
      several && size(word, "ccs"),
      several && size(word, "fcs"),
      numbers(word),
    ],
  };
}
