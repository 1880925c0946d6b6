// What all charts share. Each is one SVG of a fixed size with its legend inside, so that a saved
// figure is whole and does not depend on the window.

import * as Plot from "@observablehq/plot";
import { symbol, symbolsFill } from "d3";
import { INK } from "../colours";
import { FONT, FONT_SIZE, svg, textWidth, widest } from "../dom";
import { run } from "../source";

export const NARROW = 560;
export const WIDE = 1180;
export const MARGINS = { marginLeft: 54, marginRight: 20, marginTop: 28, marginBottom: 40 };
export const TEXT_STYLE = { "font-family": FONT, "font-size": FONT_SIZE, color: INK };

export interface Key {
  label: string;
  colour: string;
  /** A number picks one of `shapeOf`. */
  shape?: number | "line" | "dashes" | "box";
}

export const shapeOf = (index: number) => {
  const order = [0, 3, 5, 2, 1, 4, 6]; // the plainest first
  return symbolsFill[order[index % order.length] ?? 0] as (typeof symbolsFill)[number];
};

function keyMark({ colour, shape = 0 }: Key): SVGElement {
  if (shape === "box") return svg("rect", { x: -6, y: -5, width: 12, height: 10, fill: colour });
  if (typeof shape === "number") {
    return svg("path", { d: symbol(shapeOf(shape), 60)() ?? "", fill: colour });
  }
  const dashes = shape === "dashes" ? "3 2" : undefined;
  return svg("path", {
    d: "M-7,0H7",
    stroke: colour,
    "stroke-width": 2,
    "stroke-dasharray": dashes,
  });
}

/** Makes the chart taller by a legend at its foot. */
export function addLegend(chart: SVGSVGElement, keys: Key[]): SVGSVGElement {
  const LINE = 18;
  const width = Number(chart.getAttribute("width"));
  const legend = svg("g", { "aria-label": "legend", "text-anchor": "start" });
  let x = 8;
  let y = Number(chart.getAttribute("height")) + LINE / 2;
  for (const key of keys) {
    const room = textWidth(key.label) + 36;
    if (x + room > width && x > 8) [x, y] = [8, y + LINE];
    legend.append(
      svg(
        "g",
        { transform: `translate(${x + 7},${y})` },
        keyMark(key),
        svg("text", { x: 11, y: 4, fill: INK }, key.label),
      ),
    );
    x += room;
  }
  chart.append(legend);
  chart.setAttribute("height", String(y + LINE / 2));
  chart.setAttribute("viewBox", `0 0 ${width} ${y + LINE / 2}`);
  return chart;
}

export function chart(options: Plot.PlotOptions, keys: Key[] = []): SVGSVGElement {
  const x = { labelOffset: 36, ...options.x }; // or the edge cuts off the label's descenders
  const drawn = Plot.plot({
    width: NARROW,
    height: 280,
    ...MARGINS,
    ...options,
    x,
  }) as SVGSVGElement;
  for (const [name, value] of Object.entries(TEXT_STYLE)) drawn.setAttribute(name, String(value));
  drawn.setAttribute("role", "img");
  return keys.length ? addLegend(drawn, keys) : drawn;
}

export const valueAxis = (label: string) => ({ label, labelArrow: false, grid: true, nice: true });

/** An axis of ordered slices that names as many as fit, and round years if it can. */
export function sliceAxis(): Plot.ScaleOptions {
  const fitting = (NARROW - 80) / (widest(run.slices) + 12);
  const step =
    [1, 2, 5, 10, 20, 50].find((n) => run.slices.length / n <= fitting) ??
    Math.ceil(run.slices.length / fitting);
  const first = Math.max(
    run.slices.slice(0, step).findIndex((s) => Number(s) % step === 0),
    0,
  );
  const ticks = run.slices.filter((_, i) => i % step === first);
  return { domain: run.slices, ticks, label: null, tickFormat: String };
}
