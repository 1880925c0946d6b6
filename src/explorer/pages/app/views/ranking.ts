import { bars } from "../charts/bars";
import { type Key, WIDE } from "../charts/frame";
import { BLUE, PALE } from "../colours";
import { field, menu, plainChoices } from "../controls";
import { h } from "../dom";
import { nameOf } from "../names";
import { figure, panel } from "../panel";
import { option } from "../route";
import { ask, distinct, has, number, type Question, type Row, run } from "../source";
import { dataTable } from "../tables";
import type { View } from "./view";

export const RANKINGS = new Map(
  Object.entries({
    change: {
      title: "The most changed words",
      about: run.tested
        ? "z is how far a word's move exceeds what chance gives for its counts."
        : "1 − cosine between a word's two vectors. Without controls, it is not tested.",
    },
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
const FLAGGED = 0.05;

export function rankingChart(rows: Row[], by: string, width?: number): SVGSVGElement {
  // Change is sorted by z where it has one, and its expected value is that of the distance.
  const column = by !== "change" ? by : has(rows, "z") ? "z" : "distance";
  const chance = by === "dynamism" ? "expected" : undefined;
  const shown = rows.slice(0, MOST_BARS);
  const tested = has(shown, "q");
  const colour = (row: Row) => (!tested || number(row, "q") <= FLAGGED ? BLUE : PALE);
  const keys: Key[] = [
    { label: `q ≤ ${FLAGGED}`, colour: BLUE, shape: "box" },
    { label: `q > ${FLAGGED} or none: may be chance`, colour: PALE, shape: "box" },
  ];
  return bars(shown, { by: "word", column, chance, width, colour }, tested ? keys : []);
}

/** Which slices a ranking by change compares. */
export function compared(rows: Row[]): string[] {
  const [from, to] = [distinct(rows, "from"), distinct(rows, "to")];
  if (!from[0] || !to[0]) return [];
  return [`From ${from[0]} to ${to.length > 1 ? "the slice where each moved most" : to[0]}.`];
}

function filters(by: string): HTMLElement {
  const slices = plainChoices(run.slices);
  const several = run.slices.length > 1;
  const ranged = several && (run.ordered || by === "change");
  const [first, last] = run.ordered ? ["First", "Last"] : ["–", "–"];
  const single = by === "change" ? run.base !== null : by !== "dynamism";
  const tested = run.tested && (by === "change" || by === "dynamism");
  const [noSlice, noRange] = [{ slice: "" }, { from: "", to: "" }];
  const measures = run.rankings.map((name): [string, string] => [name, nameOf(name)]);
  return h(
    "div",
    { class: "controls bar" },
    menu("Measure", "by", measures, { ...noSlice, "max-q": "", ...(run.ordered ? {} : noRange) }),
    menu("Order", "ascending", [
      ["", "Highest first"],
      ["1", "Lowest first"],
    ]),
    several && single && menu("Slice", "slice", [["", "All"], ...slices], noRange),
    ranged && menu("From", "from", [["", first], ...slices], noSlice),
    ranged && menu("To", "to", [["", last], ...slices], noSlice),
    run.counted && field("Least count", "min-count", { type: "number", min: "0" }),
    tested &&
      menu("q at most", "max-q", [["", "Any"], ...plainChoices(["0.1", "0.05", "0.01", "0.001"])]),
    field("Matching", "match", { placeholder: "e.g. ism$" }),
    field("Not matching", "exclude", { placeholder: "e.g. ^\\d" }),
    menu("Rows", "top", plainChoices(["100", "500", "2000"])),
  );
}

export function ranking(): View {
  const by = option("by") ?? run.rankings[0];
  const passed = ["ascending", "slice", "from", "to", "min-count", "max-q", "match", "exclude"];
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
        const table = dataTable(
          title,
          columns.filter((name) => !name.endsWith("shift")),
          rows,
        );
        if (!rows.length) return { body: [table], remarks };
        // Above the table, which is long.
        const told = h("p", { class: "remarks" }, [...compared(rows), ...remarks].join(" "));
        const chart = rankingChart(rows, by, WIDE);
        return { ...figure(chart), body: [chart, told, table] };
      }),
    ],
  };
}
