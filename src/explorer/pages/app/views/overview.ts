import { group } from "d3";
import { tokensBySlice } from "../charts/bars";
import { histograms } from "../charts/histograms";
import { againstSize } from "../charts/scatter";
import { sliceColours } from "../colours";
import { h } from "../dom";
import { nameOf, whole } from "../names";
import { figure, panel } from "../panel";
import { ask, run, text } from "../source";
import { dataTable, scrolling, wordLink } from "../tables";
import { compared, RANKINGS, rankingChart } from "./ranking";
import type { View } from "./view";

const SLICES = { name: "slices" };

const tokens = () =>
  panel(
    {
      id: "tokens",
      title: "Tokens by slice",
      about: "All tokens read, rare words too.",
      csv: SLICES,
    },
    async () => figure(tokensBySlice((await ask(SLICES)).rows, sliceColours(run.slices))),
  );

function leaders() {
  const csv = { name: "rank" };
  const [by] = run.rankings;
  return panel({ id: "leaders", title: "", ...RANKINGS.get(by), csv }, async () => {
    const { rows, remarks } = await ask(csv);
    return figure(rankingChart(rows, by), [...compared(rows), ...remarks]);
  });
}

function typical() {
  const csv = { name: "rank", parameters: { by: "typicality", each: "1", top: "8" } };
  const title = "The most typical words of each slice";
  const about = "Those that add most to the slice's divergence from the whole corpus.";
  return panel({ id: "typical", title, about, wide: true, csv }, async () => {
    const bySlice = group((await ask(csv)).rows, (row) => text(row, "slice"));
    const lines = [...bySlice].map(([slice, rows]) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, slice),
        ...rows.map((row) => h("td", {}, wordLink(row))),
      ),
    );
    return { body: [scrolling(title, h("table", {}, h("tbody", {}, ...lines)))] };
  });
}

function distances() {
  const csv = { name: "distances" };
  const about = "How far the 30,000 most frequent words lie from their vectors in the base.";
  return panel({ id: "distances", title: "Base distance", about, wide: true, csv }, async () => {
    const { rows, remarks } = await ask(csv);
    return figure(histograms(rows), remarks);
  });
}

const size = (column: string, about: string) =>
  panel(
    { id: column, title: `${nameOf(column)} against slice size`, about, csv: SLICES },
    async () => figure(againstSize((await ask(SLICES)).rows, "measured", column)),
  );

const slices = () =>
  panel({ id: "slices", title: "Slices", wide: true, csv: SLICES }, async () => {
    const { columns, rows, remarks } = await ask(SLICES);
    return { body: [dataTable("Slices", columns, rows)], remarks };
  });

const methods = () =>
  panel(
    { id: "methods", title: "Methods", about: "A paragraph for a paper.", wide: true },
    async () => {
      const { rows } = await ask({ name: "methods" });
      return { body: [h("p", { class: "prose" }, text(rows[0], "methods"))] };
    },
  );

function settings() {
  const csv = { name: "settings" };
  return panel({ id: "settings", title: "Settings", wide: true, csv }, async () => {
    const entries = (await ask(csv)).rows.map((row) =>
      h("div", {}, h("dt", {}, text(row, "setting")), h("dd", {}, text(row, "value"))),
    );
    return { body: [h("dl", {}, ...entries)] };
  });
}

export function overview(): View {
  const count = run.slices.length;
  const span =
    run.ordered && count > 1 ? `, ${run.slices[0] ?? ""} to ${run.slices.at(-1) ?? ""}` : "";
  const facts = `${whole(run.words)} words in ${count} ${count > 1 ? "slices" : "slice"}${span}`;
  return {
    title: "Overview",
    content: [
      h("div", { class: "heading" }, h("h1", {}, run.name), h("p", {}, facts)),
      run.counted && tokens(),
      leaders(),
      run.rankings.includes("typicality") && typical(),
      run.base !== null && distances(),
      count > 1 && size("mean_fcs", "FCS is a word's mean cosine to all other words."),
      count > 1 && size("mean_ccs", "CCS is a word's mean cosine to its closest words."),
      slices(),
      methods(),
      settings(),
    ],
  };
}
