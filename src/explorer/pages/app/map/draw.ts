import { addLegend, type Key, TEXT_STYLE } from "../charts/frame";
import { INK } from "../colours";
import { context2d, FONT, FONT_SIZE, shortened, svg } from "../dom";
import { type Bubble, OPACITY, type Scene } from "./scene";

const ringOf = (bubble: Bubble) => Math.max(bubble.radius + 14, (bubble.labelWidth ?? 0) / 2) + 8;

// Without a graphics card, a canvas takes several times as long over 30,000 circles as this does.
function fillBubbles({ data, width, height }: ImageData, bubbles: Bubble[], scale: number): void {
  data.fill(255);
  for (const bubble of bubbles) {
    const x = bubble.x * scale - 0.5;
    const y = bubble.y * scale - 0.5;
    const reach = bubble.radius * scale + 0.5;
    const { r, g, b } = bubble.colour;
    const right = Math.min(x + reach, width - 1);
    const bottom = Math.min(y + reach, height - 1);
    for (let row = Math.max(Math.ceil(y - reach), 0); row <= bottom; ++row) {
      for (let column = Math.max(Math.ceil(x - reach), 0); column <= right; ++column) {
        const inside = reach - Math.sqrt((column - x) * (column - x) + (row - y) * (row - y));
        if (inside <= 0) continue;
        const cover = OPACITY * Math.min(inside, 1);
        const at = 4 * (row * width + column);
        data[at] = r * cover + (data[at] ?? 0) * (1 - cover);
        data[at + 1] = g * cover + (data[at + 1] ?? 0) * (1 - cover);
        data[at + 2] = b * cover + (data[at + 2] ?? 0) * (1 - cover);
      }
    }
  }
}

/** Returns what draws a scene on that canvas. */
export function painter(canvas: HTMLCanvasElement): (scene: Scene) => void {
  const context = context2d(canvas);
  let pixels: ImageData | undefined;
  return (scene) => {
    const scale = Math.min(devicePixelRatio, 2);
    const [width, height] = [Math.round(scene.width * scale), Math.round(scene.height * scale)];
    if (pixels?.width !== width || pixels.height !== height) {
      Object.assign(canvas, { width, height });
      pixels = context.createImageData(width, height);
    }
    fillBubbles(pixels, scene.bubbles, scale);
    context.putImageData(pixels, 0, 0);
    context.setTransform(scale, 0, 0, scale, 0, 0);
    context.font = `${FONT_SIZE}px ${FONT}`;
    context.textAlign = "center";
    context.lineJoin = "round";
    context.lineWidth = 3;
    context.strokeStyle = "#ffffffd9";
    context.fillStyle = INK;
    for (const { word, x, labelY: y } of scene.labelled) {
      // At whole pixels, the browser can reuse the letters that it has drawn.
      context.strokeText(shortened(word), Math.round(x), Math.round(y) + 4);
      context.fillText(shortened(word), Math.round(x), Math.round(y) + 4);
    }
    if (!scene.marked) return;
    context.beginPath();
    context.arc(scene.marked.x, scene.marked.y, ringOf(scene.marked), 0, 2 * Math.PI);
    context.lineWidth = 2;
    context.strokeStyle = INK;
    context.stroke();
  };
}

/** The same scene as a figure. */
export function sceneAsSvg(scene: Scene, keys: Key[]): SVGSVGElement {
  const { width, height, marked } = scene;
  const circle = ({ x, y }: Bubble, r: number, style: Record<string, string | number>) =>
    svg("circle", { cx: x.toFixed(1), cy: y.toFixed(1), r: r.toFixed(1), ...style });
  const bubbles = svg("g", { "aria-label": "bubbles", "fill-opacity": OPACITY });
  for (const bubble of scene.bubbles) {
    bubbles.append(circle(bubble, bubble.radius, { fill: bubble.colour.formatHex() }));
  }
  const labels = (style: Record<string, string | number>) =>
    svg(
      "g",
      { "text-anchor": "middle", ...style },
      ...scene.labelled.map(({ word, x, labelY: y }) =>
        svg("text", { x: x.toFixed(1), y: (y + 4).toFixed(1) }, shortened(word)),
      ),
    );
  // The inner element cuts off the bubbles at the edge.
  const window = svg(
    "svg",
    { width, height },
    bubbles,
    labels({ stroke: "white", "stroke-width": 3, "stroke-linejoin": "round", opacity: 0.85 }),
    labels({ "aria-label": "labels", fill: INK }),
    marked && circle(marked, ringOf(marked), { fill: "none", stroke: INK, "stroke-width": 2 }),
  );
  return addLegend(svg("svg", { width, height, ...TEXT_STYLE }, window), keys);
}
