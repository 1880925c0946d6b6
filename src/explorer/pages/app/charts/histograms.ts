import * as Plot from "@observablehq/plot";
import { group, max, ticks } from "d3";
import { INK, MUTED, PALE, VERMILION } from "../colours";
import { shortened } from "../dom";
import { number, type Row, run, text } from "../source";
import { chart, WIDE } from "./frame";

/** A small histogram for each slice. They share the distances' axis, and each fills its height. */
export function histograms(rows: Row[]): SVGSVGElement {
  const slices = run.slices.length;
  const columns = slices > 40 ? 10 : slices > 6 ? 5 : slices > 4 ? 3 : slices;
  const end = max(rows, (row) => number(row, "to")) ?? 1;
  const cells = [...group(rows, (row) => text(row, "slice"))].map(([slice, bins], i) => ({
    slice,
    bins,
    fx: i % columns,
    fy: Math.floor(i / columns),
    mean: number(bins[0], "mean"),
    median: number(bins[0], "median"),
  }));
  const outline = cells.flatMap(({ bins, fx, fy }) => {
    const peak = max(bins, (bin) => number(bin, "words")) ?? 1;
    return bins.flatMap((bin) =>
      ["from", "to"].map((edge) => ({ fx, fy, x: bin[edge], y: number(bin, "words") / peak })),
    );
  });
  const at = { fx: "fx", fy: "fy" };
  const rule = (x: "mean" | "median", style: Plot.RuleXOptions) =>
    Plot.ruleX(
      cells.filter((cell) => cell[x] <= end),
      { ...at, x, y1: 0, y2: 1, ...style },
    );
  const figure = (x: "mean" | "median", fill: string, dy: number) =>
    Plot.text(cells, {
      ...at,
      frameAnchor: "top-right",
      dy,
      fill,
      fontSize: 10,
      text: (cell: Row) => number(cell, x).toFixed(3),
    });
  return chart(
    {
      width: WIDE,
      height: 52 + Math.ceil(slices / columns) * (slices > 40 ? 72 : slices > 6 ? 104 : 180),
      marginLeft: 12,
      marginTop: 8,
      x: {
        domain: [0, end],
        // None near the end, where it would touch the next histogram's first.
        ticks: ticks(0, 0.85 * end, slices > 40 ? 2 : 4),
        label: "Base distance",
        labelArrow: false,
      },
      y: { domain: [0, 1], axis: null, insetTop: 16 },
      fx: { axis: null, padding: 0.14 },
      fy: { axis: null, padding: 0.14 },
      marks: [
        Plot.areaY(outline, { ...at, x: "x", y1: 0, y2: "y", fill: PALE }),
        Plot.ruleY(cells, { ...at, y: 0, stroke: MUTED }),
        rule("mean", { stroke: VERMILION, strokeWidth: 1.5 }),
        rule("median", { stroke: INK, strokeDasharray: "3 2" }),
        Plot.text(cells, {
          ...at,
          frameAnchor: "top-left",
          fontWeight: "bold",
          text: (cell: Row) => shortened(text(cell, "slice"), slices > 40 ? 15 : 30),
        }),
        figure("mean", VERMILION, 18),
        figure("median", INK, 30),
      ],
    },
    [
      { label: "Mean", colour: VERMILION, shape: "line" },
      { label: "Median", colour: INK, shape: "dashes" },
    ],
  );
}
