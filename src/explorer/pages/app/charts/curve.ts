import * as Plot from "@observablehq/plot";
import { sliceColours } from "../colours";
import { distinct, type Row, text } from "../source";
import { chart, valueAxis } from "./frame";

/** A word's similarities to all others, by rank, with a line for each slice. */
export function curveChart(rows: Row[], logarithmic: boolean): SVGSVGElement {
  const slices = distinct(rows, "slice");
  const colour = sliceColours(slices);
  const at = { x: "rank", y: "similarity" };
  const stroke = (row: Row) => colour(text(row, "slice"));
  const title = (row: Row) =>
    `${text(row, "slice")}, rank ${text(row, "rank")}\n${text(row, "word")}: ` +
    text(row, "similarity");
  return chart(
    {
      height: 410,
      x: {
        label: "Rank",
        labelArrow: false,
        type: logarithmic ? "log" : "linear",
        ticks: 5,
        inset: 4,
      },
      y: valueAxis("Cosine"),
      color: { type: "identity" },
      marks: [
        Plot.ruleY([0], { strokeOpacity: 0.4 }),
        Plot.line(rows, { ...at, z: "slice", stroke, strokeWidth: 1.6 }),
        Plot.tip(rows, Plot.pointer({ ...at, title })),
      ],
    },
    slices.map((slice) => ({ label: slice, colour: colour(slice), shape: "line" })),
  );
}
