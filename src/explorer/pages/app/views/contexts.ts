// The part of a word's page that sets a few slices side by side.

import { curveChart } from "../charts/curve";
import { neighbourhoodChart } from "../charts/scatter";
import { sliceColours } from "../colours";
import { chip, field, menu, plainChoices } from "../controls";
import { type Child, h, link } from "../dom";
import { whole } from "../names";
import { figure, panel } from "../panel";
import { change, option, optionList, wordAddress } from "../route";
import { ask, distinct, has, number, type Question, report, type Row, run, text } from "../source";
import { sideBySide } from "../tables";
import { linesAddress } from "./concordance";

const MOST_SLICES = 12;

/** Without `slice` in the address, the answer chooses the slices. A report has no other. */
function about(name: string, word: string, ...passed: string[]): Question {
  const parameters = Object.fromEntries(passed.map((each) => [each, option(each)]));
  return { name, parameters: { ...parameters, word, slice: optionList("slice") } };
}

async function slicePicker(word: string, shown: string[]): Promise<HTMLElement> {
  const { rows } = await ask({ name: "series", parameters: { word } });
  const measured = distinct(
    rows.filter((row) => row.ccs !== null),
    "slice",
  );
  const all = run.base === null ? measured : [run.base, ...measured];
  const colour = sliceColours(shown);
  const chips = shown.map((slice) =>
    chip(
      h("span", {}, slice),
      colour(slice),
      shown.length > 1
        ? () => change({ slice: shown.filter((other) => other !== slice) })
        : undefined,
    ),
  );
  const more = all.filter((slice) => !shown.includes(slice));
  const select = h(
    "select",
    { id: "add-slice", "aria-label": "Add a slice" },
    h("option", { value: "" }, "Add a slice…"),
    ...more.map((slice) => h("option", { value: slice }, slice)),
  );
  select.addEventListener("change", () => {
    const slices = [...shown, select.value];
    change({ slice: run.ordered ? all.filter((slice) => slices.includes(slice)) : slices });
  });
  return h(
    "div",
    { class: "controls" },
    ...chips,
    more.length > 0 && shown.length < MOST_SLICES && select,
  );
}

const lists = (rows: Row[], item: (row: Row) => Child[]) =>
  sideBySide(rows, sliceColours(distinct(rows, "slice")), item);

function neighbour(row: Row): Child[] {
  const word = text(row, "word");
  const recurrence = number(row, "recurrence");
  const href = linesAddress(word, text(row, "slice")) ?? wordAddress(word);
  return [
    link(href, word, { class: row.change === "gained" ? "gained" : undefined, title: word }),
    h("small", {}, number(row, "similarity").toFixed(3)),
    !isNaN(recurrence) && h("small", {}, `${whole(100 * recurrence)}%`),
  ];
}

function neighbours(word: string) {
  const csv = about("neighbours", word, "top");
  const title = `Neighbours of “${word}”`;
  const against = run.ordered ? "the list before" : "the base's list";
  const marked = run.ordered || run.base !== null ? ` Bold ones are not in ${against}.` : "";
  const told = `The closest words, with their cosines.${marked}`;
  return panel({ id: "neighbours", title, about: told, wide: true, csv }, async () => {
    const { rows, remarks } = await ask(csv);
    const picker = report ? undefined : await slicePicker(word, distinct(rows, "slice"));
    picker?.append(menu("Words", "top", plainChoices(["10", "20", "50"])));
    const recurring = has(rows, "recurrence")
      ? ["Percentages are of the replicates that have it."]
      : [];
    return { body: [picker, lists(rows, neighbour)], remarks: [...remarks, ...recurring] };
  });
}

function collocates(word: string) {
  const csv = about("collocates", word, "top", "score", "min-pairs");
  const title = `Collocates of “${word}”`;
  const told =
    "The words that the model expects near it: their score, and how often they are there.";
  const controls = report
    ? undefined
    : [
        run.structured && menu("Score", "score", plainChoices(["mean", "sum", "max"])),
        run.text &&
          field("Least pairs", "min-pairs", { type: "number", min: "0", placeholder: "1" }),
      ];
  const collocate = (row: Row): Child[] => {
    const other = text(row, "word");
    const href = linesAddress(word, text(row, "slice"), other) ?? wordAddress(other);
    return [
      link(href, other, { title: other }),
      h("small", {}, number(row, "score").toFixed(3)),
      row.pairs !== null && h("small", {}, `${whole(number(row, "pairs"))}×`),
    ];
  };
  return panel({ id: "collocates", title, about: told, wide: true, controls, csv }, async () => {
    const { rows, remarks } = await ask(csv);
    return { body: [lists(rows, collocate)], remarks };
  });
}

function neighbourhood(word: string) {
  const csv = about("neighbourhood", word);
  const title = `Neighbourhoods of “${word}”`;
  const told = "t-SNE of the word and its neighbours in each slice. Only nearness has a meaning.";
  return panel({ id: "neighbourhood", title, about: told, csv }, async () =>
    figure(neighbourhoodChart((await ask(csv)).rows)),
  );
}

function curve(word: string) {
  const csv = about("curve", word);
  const title = `Similarities of “${word}” by rank`;
  const told = "Its cosine to every other word. CCS is the mean of the start, and FCS of all.";
  const controls = [menu("Ranks", "ranks", plainChoices(["linear", "logarithmic"]))];
  return panel({ id: "curve", title, about: told, controls, csv }, async () => {
    const { rows } = await ask(csv);
    // The base has so many more words that it would squeeze the slices into a corner.
    const ofSlices = rows.filter((row) => row.slice !== run.base);
    const drawn = ofSlices.length && !option("slice") ? ofSlices : rows;
    return figure(curveChart(drawn, option("ranks") === "logarithmic"));
  });
}

export const contexts = (word: string): Child[] => [
  neighbours(word),
  run.counted && collocates(word),
  neighbourhood(word),
  curve(word),
];
