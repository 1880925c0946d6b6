import * as Plot from "@observablehq/plot";
import { BLUE, FAINT, INK } from "../colours";
import { shortened, widest } from "../dom";
import { brief, nameOf } from "../names";
import { has, number, type Row, run, text } from "../source";
import { chart, type Key, NARROW, sliceAxis, valueAxis } from "./frame";

export const ROW_HEIGHT = 20;

export interface BarOptions {
  /** The column that names a bar. */
  by: string;
  column: string;
  /** A column with what chance alone gives. */
  chance?: string;
  colour?: (row: Row) => string;
  width?: number;
}

/** A bar for each row, with its interval and its noise floor where the rows have them. */
export function bars(rows: Row[], options: BarOptions, colourKeys: Key[] = []): SVGSVGElement {
  const { by, column, chance = "", colour = () => BLUE, width = NARROW } = options;
  const names = rows.map((row) => shortened(text(row, by)));
  const y = (_: Row, index: number) => index;
  const [low, high] = [`${column}_low`, `${column}_high`];
  const keys = [...colourKeys];
  if (has(rows, chance)) keys.push({ label: "Expected by chance", colour: FAINT, shape: "box" });
  if (has(rows, low)) keys.push({ label: "90% interval", colour: INK, shape: "line" });
  const title = (row: Row) => `${text(row, by)}: ${text(row, column)}`;
  const large = rows.some((row) => number(row, column) >= 10_000);
  return chart(
    {
      width,
      height: 48 + Math.max(rows.length * ROW_HEIGHT, 32),
      marginTop: 8,
      marginLeft: widest(names) + 14,
      x: { ...valueAxis(nameOf(column)), ticks: 6, tickFormat: large ? brief : undefined },
      y: {
        type: "band",
        domain: rows.map(y),
        label: null,
        tickSize: 0,
        padding: 0.25,
        tickFormat: (index: number) => names[index],
      },
      color: { type: "identity" },
      marks: [
        Plot.barX(rows, { y, x1: 0, x2: column, fill: colour, title }),
        has(rows, chance)
          ? Plot.barX(rows, {
              y,
              x1: 0,
              x2: chance,
              fill: FAINT,
              insetTop: 4,
              insetBottom: 4,
            })
          : null,
        has(rows, low) ? Plot.ruleY(rows, { y, x1: low, x2: high, strokeWidth: 1.5 }) : null,
        Plot.ruleX([0]),
      ],
    },
    keys,
  );
}

/** Columns through time, or bars for domains. */
export function tokensBySlice(rows: Row[], colour: (slice: string) => string): SVGSVGElement {
  if (!run.ordered) return bars(rows, { by: "slice", column: "tokens" });
  const title = (row: Row) => `${text(row, "slice")}: ${text(row, "tokens")}`;
  const fill = (row: Row) => colour(text(row, "slice"));
  return chart({
    height: 448,
    x: { ...sliceAxis(), type: "band", padding: 0.15 },
    y: { ...valueAxis("Tokens"), tickFormat: brief },
    color: { type: "identity" },
    marks: [Plot.barY(rows, { x: "slice", y: "tokens", fill, title }), Plot.ruleY([0])],
  });
}
