import * as Plot from "@observablehq/plot";
import { distinctColour, FAINT, MUTED } from "../colours";
import { shortened, widest } from "../dom";
import { nameOf } from "../names";
import { has, number, type Row, run, text } from "../source";
import { ROW_HEIGHT } from "./bars";
import { chart, type Key, shapeOf, sliceAxis, valueAxis } from "./frame";

const title = (column: string) => (row: Row) =>
  `${text(row, "word")}, ${text(row, "slice")}\n${nameOf(column)}: ${text(row, column)}`;
const value = (column: string) => (row: Row) => number(row, column);

/** The noise floor of D, shared evenly among its steps, around a row's CCS. */
function withNoise(row: Row): Row {
  const half = number(row, "dynamism_expected") / (run.slices.length - 1) / 2;
  return { ...row, noise_low: number(row, "ccs") - half, noise_high: number(row, "ccs") + half };
}

function overTime(rows: Row[], words: string[], column: string): SVGSVGElement {
  const rowsOf = (word: string | undefined) => rows.filter((row) => row.word === word);
  const keys = words.map((w, i): Key => ({ label: w, colour: distinctColour(i), shape: i }));
  const marks: Plot.Markish[] = [];
  const band = (own: Row[], stem: string, fill: string, fillOpacity: number) =>
    Plot.areaY(own, {
      x: "slice",
      y1: value(`${stem}_low`),
      y2: value(`${stem}_high`),
      fill,
      fillOpacity,
    });
  if (column === "ccs" && has(rows, "dynamism_expected")) {
    marks.push(words.map((word) => band(rowsOf(word).map(withNoise), "noise", FAINT, 0.7)));
    keys.push({ label: "As high as the mean step by chance", colour: FAINT, shape: "box" });
  }
  if (has(rows, `${column}_low`)) {
    marks.push(words.map((word, i) => band(rowsOf(word), column, distinctColour(i), 0.18)));
    keys.push({ label: "90% interval", colour: `${distinctColour(0)}40`, shape: "box" });
  }
  const at = { x: "slice", y: value(column) };
  const r = run.slices.length > 30 ? 2 : 3.5;
  words.forEach((word, i) =>
    marks.push(
      Plot.line(rowsOf(word), { ...at, stroke: distinctColour(i), strokeWidth: 1.6 }),
      Plot.dot(rowsOf(word), { ...at, fill: distinctColour(i), symbol: shapeOf(i), r }),
    ),
  );
  return chart(
    {
      x: { ...sliceAxis(), type: "point", padding: 0.5 },
      y: { ...valueAxis(nameOf(column)), zero: column === "per_million", ticks: 6 },
      marginBottom: 30,
      marks: [...marks, Plot.tip(rows, Plot.pointer({ ...at, title: title(column) }))],
    },
    keys,
  );
}

function byDomain(rows: Row[], words: string[], column: string): SVGSVGElement {
  const at = { fy: "slice", y: "word" };
  // Given the words themselves, Plot would take "white" or "green" for a colour.
  const fill = (row: Row) => distinctColour(words.indexOf(text(row, "word")));
  const [low, high] = [`${column}_low`, `${column}_high`];
  const keys = words.map((w, i): Key => ({ label: w, colour: distinctColour(i), shape: "box" }));
  if (has(rows, low)) keys.push({ label: "90% interval", colour: MUTED, shape: "line" });
  return chart(
    {
      height: 48 + run.slices.length * Math.max(ROW_HEIGHT, 8 * words.length + 6),
      marginTop: 8,
      marginLeft: widest(run.slices.map((slice) => shortened(slice))) + 14,
      x: { ...valueAxis(nameOf(column)), ticks: 6 },
      y: { type: "band", domain: words, axis: null, padding: 0.08 },
      fy: {
        domain: run.slices,
        label: null,
        axis: "left",
        padding: 0.2,
        tickFormat: (slice: string) => shortened(slice),
      },
      color: { type: "identity" },
      marks: [
        Plot.barX(rows, { ...at, x1: 0, x2: value(column), fill, title: title(column) }),
        has(rows, low) ? Plot.ruleY(rows, { ...at, x1: low, x2: high, strokeWidth: 1.5 }) : null,
      ],
    },
    keys,
  );
}

/** One column of `series` for some words. A slice that does not measure a word leaves a gap. */
export function seriesChart(rows: Row[], words: string[], column: string): SVGSVGElement {
  if (!has(rows, column)) throw new Error("too rare to be measured in any slice");
  return (run.ordered ? overTime : byDomain)(rows, words, column);
}
