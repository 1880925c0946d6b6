// What the map shows at one zoom, in pixels, for whichever draws it.

import { extent, max, rgb, type RGBColor, type ZoomTransform } from "d3";
import { shortened, textWidth } from "../dom";
import { LabelSpace } from "../labels";
import { number, type Row, text } from "../source";

export interface Bubble {
  word: string;
  slice: string;
  count: number;
  colour: RGBColor;
  /** At zoom 1, from the middle, in units of the window's shorter side. */
  home: [number, number];
  /** 1 for the most frequent word. */
  size: number;
  labelWidth?: number;
  // In the latest scene.
  x: number;
  y: number;
  radius: number;
  labelY: number;
}

export interface Scene {
  width: number;
  height: number;
  /** The most frequent first. They are drawn in that order, so the small ones stay visible. */
  bubbles: Bubble[];
  labelled: Bubble[];
  marked?: Bubble;
}

export const OPACITY = 0.7;
const ROOMY = 14; // a radius in pixels
const PIXELS_FOR_LABEL = 3200;

export function bubblesOf(rows: Row[], colour: (slice: string) => string): Bubble[] {
  const [left = 0, right = 0] = extent(rows, (row) => number(row, "x"));
  const [bottom = 0, top = 0] = extent(rows, (row) => number(row, "y"));
  const span = 1.06 * Math.max(right - left, top - bottom, 1e-9);
  const most = max(rows, (row) => number(row, "count")) ?? NaN;
  const colours = new Map<string, RGBColor>();
  return rows.map((row) => {
    const slice = text(row, "typical_slice");
    const shade = colours.get(slice) ?? rgb(colour(slice));
    colours.set(slice, shade);
    const count = number(row, "count");
    return {
      word: text(row, "word"),
      slice,
      count,
      colour: shade,
      home: [
        (number(row, "x") - (left + right) / 2) / span,
        ((top + bottom) / 2 - number(row, "y")) / span,
      ],
      // Counts span six powers of ten, so true areas would hide all but a few words.
      size: isNaN(count) ? 0.1 : (count / most) ** 0.25,
      x: 0,
      y: 0,
      radius: 0,
      labelY: 0,
    };
  });
}

export function sceneOf(
  all: Bubble[],
  width: number,
  height: number,
  zoom: ZoomTransform,
  marked?: Bubble,
): Scene {
  const largest = 13 * zoom.k ** 0.45;
  const side = Math.min(width, height) * zoom.k;
  const [middleX, middleY] = zoom.apply([width / 2, height / 2]);
  const bubbles = all.filter((bubble) => {
    const x = (bubble.x = middleX + bubble.home[0] * side);
    const y = (bubble.y = middleY + bubble.home[1] * side);
    const radius = (bubble.radius = 0.4 + largest * bubble.size);
    return x > -radius && x < width + radius && y > -radius && y < height + radius;
  });

  const space = new LabelSpace(width, height);
  const labelled: Bubble[] = [];
  // Wide gaps while the map is small, so that the labels do not hide it.
  const gap = Math.max(3, 16 / Math.sqrt(zoom.k));
  const labelAt = (bubble: Bubble, y: number) => {
    if (!space.isFree(bubble.x, y)) return false;
    bubble.labelWidth ??= textWidth(shortened(bubble.word));
    if (!space.claim(bubble.x, y, bubble.labelWidth + gap, 11 + gap)) return false;
    bubble.labelY = y;
    labelled.push(bubble);
    return true;
  };
  // On a small bubble, a label would hide the colour.
  const label = (bubble: Bubble) =>
    (bubble.radius >= ROOMY && labelAt(bubble, bubble.y)) ||
    labelAt(bubble, bubble.y - bubble.radius - 7) ||
    labelAt(bubble, bubble.y + bubble.radius + 7);
  const shown = marked && bubbles.includes(marked) ? marked : undefined;
  if (shown) label(shown);
  for (const bubble of bubbles) {
    if (labelled.length >= (width * height) / PIXELS_FOR_LABEL) break;
    if (bubble !== shown) label(bubble);
  }
  return { width, height, bubbles, labelled, marked: shown };
}

/** The bubble that one most likely points at. */
export function bubbleAt({ bubbles }: Scene, x: number, y: number, reach = 6): Bubble | undefined {
  let found: Bubble | undefined;
  let nearest = Infinity;
  for (const bubble of bubbles) {
    const distance = Math.hypot(bubble.x - x, bubble.y - y);
    if (distance < nearest && distance < bubble.radius + reach)
      [found, nearest] = [bubble, distance];
  }
  return found;
}
