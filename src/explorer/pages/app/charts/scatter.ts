import * as Plot from "@observablehq/plot";
import { extent, scaleLinear } from "d3";
import { BLUE, INK, sliceColours } from "../colours";
import { FONT_SIZE, shortened, textWidth } from "../dom";
import { LabelSpace } from "../labels";
import { nameOf } from "../names";
import { distinct, number, type Row, run, text } from "../source";
import { chart, type Key, MARGINS, NARROW, shapeOf, valueAxis } from "./frame";

const LABEL_SIZE = 11;

interface Spot {
  label: string;
  x: number;
  y: number;
}

/** Labels beside their dots, in a chart with these margins. Those that find no room are left out. */
function placed(spots: Spot[], height: number, margins: typeof MARGINS) {
  const inner = [
    NARROW - margins.marginLeft - margins.marginRight,
    height - margins.marginTop - margins.marginBottom,
  ] as const;
  const scale = (axis: "x" | "y", range: number[]) => {
    const [least = 0, most = 0] = extent(spots, (spot) => spot[axis]);
    const room = (most - least || Math.abs(most) || 1) * 0.08;
    return scaleLinear([least - room, most + room], range);
  };
  const [x, y] = [scale("x", [0, inner[0]]), scale("y", [inner[1], 0])];
  const space = new LabelSpace(...inner);
  for (const spot of spots) space.claim(x(spot.x), y(spot.y), 4, 4);
  const labels: Spot[] = [];
  const done: Spot[] = [];
  for (const spot of spots) {
    const near = (other: Spot) => Math.hypot(x(other.x) - x(spot.x), y(other.y) - y(spot.y)) < 30;
    if (done.some((other) => other.label === spot.label && near(other))) continue;
    const width = (textWidth(spot.label) * LABEL_SIZE) / FONT_SIZE + 2;
    const side = width / 2 + 8;
    const steps = [
      [side, 0],
      [-side, 0],
      [0, -13],
      [0, 13],
      [side, -9],
      [side, 9],
      [-side, -9],
      [-side, 9],
    ] as const;
    const step = steps.find(([dx, dy]) => space.claim(x(spot.x) + dx, y(spot.y) + dy, width, 10));
    if (!step) continue;
    done.push(spot);
    labels.push({ ...spot, x: x.invert(x(spot.x) + step[0]), y: y.invert(y(spot.y) + step[1]) });
  }
  return { labels, x: { domain: x.domain() }, y: { domain: y.domain() } };
}

const AT = { x: "x", y: "y" };

/** A measure in each slice against that slice's size. */
export function againstSize(rows: Row[], size: string, column: string): SVGSVGElement {
  const height = 300;
  const colour = run.ordered ? sliceColours(run.slices) : () => BLUE;
  const spots = rows
    .map((row) => ({ label: text(row, "slice"), x: number(row, size), y: number(row, column) }))
    .filter((spot) => !isNaN(spot.x + spot.y));
  if (!spots.length) throw new Error("too rare to be measured in any slice");
  const { labels, x, y } = placed(spots, height, MARGINS);
  const title = (spot: Spot) => `${spot.label}\n${nameOf(column)}: ${spot.y}`;
  return chart({
    height,
    x: { ...valueAxis(nameOf(size)), ...x, nice: false, ticks: 6, tickFormat: "," },
    y: { ...valueAxis(nameOf(column)), ...y, nice: false, ticks: 6 },
    color: { type: "identity" },
    marks: [
      Plot.dot(spots, { ...AT, fill: (spot: Spot) => colour(spot.label), r: 3.5 }),
      Plot.text(labels, { ...AT, text: "label", fontSize: LABEL_SIZE }),
      Plot.tip(spots, Plot.pointer({ ...AT, title })),
    ],
  });
}

/** The rows of `neighbourhood`. The word itself has the large marks. */
export function neighbourhoodChart(rows: Row[]): SVGSVGElement {
  const height = 440;
  const margins = { marginLeft: 4, marginRight: 4, marginTop: 4, marginBottom: 8 };
  const slices = distinct(rows, "slice");
  const colour = sliceColours(slices);
  const spots = rows
    .map((row) => ({
      label: shortened(text(row, "word")),
      slice: text(row, "slice"),
      rank: number(row, "rank"),
      x: number(row, "x"),
      y: number(row, "y"),
    }))
    .sort((a, b) => a.rank - b.rank);
  type Dot = (typeof spots)[number];
  const { labels, x, y } = placed(spots, height, margins);
  const isWord = (spot: Spot) => spot.label === spots[0]?.label;
  return chart(
    {
      height,
      ...margins,
      x: { ...x, axis: null },
      y: { ...y, axis: null },
      r: { type: "identity" },
      marks: [
        Plot.frame({ strokeOpacity: 0.15 }),
        slices.map((slice, i) =>
          Plot.dot(
            spots.filter((spot) => spot.slice === slice),
            {
              ...AT,
              fill: colour(slice),
              symbol: shapeOf(i),
              r: (dot: Dot) => (dot.rank ? 3.5 : 6),
              stroke: "white",
              strokeWidth: 0.5,
            },
          ),
        ),
        Plot.text(
          labels.filter((spot) => !isWord(spot)),
          { ...AT, text: "label", fontSize: LABEL_SIZE },
        ),
        Plot.text(labels.filter(isWord), {
          ...AT,
          text: "label",
          fontWeight: "bold",
          fill: INK,
          stroke: "white",
        }),
        Plot.tip(spots, Plot.pointer({ ...AT, title: (dot: Dot) => `${dot.label}, ${dot.slice}` })),
      ],
    },
    slices.map((slice, i): Key => ({ label: slice, colour: colour(slice), shape: i })),
  );
}
