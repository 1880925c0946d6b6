import { bars } from "../charts/bars";
import { WIDE } from "../charts/frame";
import { field, menu, plainChoices } from "../controls";
import { h } from "../dom";
import { nameOf } from "../names";
import { figure, panel } from "../panel";
import { option } from "../route";
import { ask, type Question, type Row, run } from "../source";
import { dataTable } from "../tables";
import type { View } from "./view";

export const RANKINGS = new Map(
  Object.entries({
    dynamism: {
      title: "The most dynamic words",
      about:
        "D sums the steps of a word's CCS from slice to slice. Rare words have more by chance.",
    },
    distance: {
      title: "The words farthest from the base",
      about: "1 − cosine with the word's vector in the base, in the slice where that is largest.",
    },
    ccs: {
      title: "The words with the highest CCS",
      about: "The mean cosine to a word's closest words. Lower is more specific.",
    },
    fcs: {
      title: "The words with the highest FCS",
      about: "The mean cosine to all other words. Lower is more specific.",
    },
    typicality: {
      title: "The most typical words",
      about: "What a word adds to a slice's divergence from the whole corpus, in bits.",
    },
  }),
);

const MOST_BARS = 20;

export const rankingChart = (rows: Row[], by: string, width?: number) =>
  bars(rows.slice(0, MOST_BARS), { by: "word", column: by, chance: "expected", width });

function filters(by: string): HTMLElement {
  const slices = plainChoices(run.slices);
  const several = run.slices.length > 1;
  const ranged = run.ordered && several;
  const [noSlice, noRange] = [{ slice: "" }, { from: "", to: "" }];
  const measures = run.rankings.map((name): [string, string] => [name, nameOf(name)]);
  return h(
    "div",
    { class: "controls bar" },
    menu("Measure", "by", measures, noSlice),
    menu("Order", "ascending", [
      ["", "Highest first"],
      ["1", "Lowest first"],
    ]),
    several && by !== "dynamism" && menu("Slice", "slice", [["", "All"], ...slices], noRange),
    ranged && menu("From", "from", [["", "First"], ...slices], noSlice),
    ranged && menu("To", "to", [["", "Last"], ...slices], noSlice),
    run.counted && field("Least count", "min-count", { type: "number", min: "0" }),
    field("Matching", "match", { placeholder: "e.g. ism$" }),
    field("Not matching", "exclude", { placeholder: "e.g. ^\\d" }),
    menu("Rows", "top", plainChoices(["100", "500", "2000"])),
  );
}

export function ranking(): View {
  const by = option("by") ?? run.rankings[0];
  const passed = ["ascending", "slice", "from", "to", "min-count", "match", "exclude"];
  const parameters = Object.fromEntries(passed.map((name) => [name, option(name)]));
  const csv: Question = {
    name: "rank",
    parameters: { ...parameters, by, top: option("top") ?? "100" },
  };
  const about = RANKINGS.get(by)?.about;
  const title = `Words by ${nameOf(by).replace(/^[A-Z](?=[a-z])/, (c) => c.toLowerCase())}`;
  return {
    title: "Ranking",
    content: [
      h("div", { class: "heading" }, h("h1", {}, "Ranking")),
      filters(by),
      panel({ id: "ranking", title, about, wide: true, csv }, async () => {
        const { columns, rows, remarks } = await ask(csv);
        const table = dataTable(title, columns, rows);
        if (!rows.length) return { body: [table], remarks };
        const drawn = figure(rankingChart(rows, by, WIDE), remarks);
        return { ...drawn, body: [...drawn.body, table] };
      }),
    ],
  };
}
