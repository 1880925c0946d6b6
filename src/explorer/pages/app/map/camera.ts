// Zooming and moving by wheel, drag, touch and keys. The address follows.

import { select, zoom, zoomIdentity, type ZoomTransform, zoomTransform } from "d3";
import { note, option } from "../route";

const DEEPEST = 400;
const KEY_STEP = 80; // pixels

export class Camera {
  private readonly behaviour = zoom<HTMLCanvasElement, unknown>().scaleExtent([0.8, DEEPEST]);
  private readonly target;
  private noting = 0;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    moved: () => void,
  ) {
    this.target = select(canvas).call(this.behaviour);
    this.behaviour.on("zoom", () => {
      moved();
      // Browsers limit how often the address may change.
      clearTimeout(this.noting);
      this.noting = setTimeout(() => this.notePlace(), 200);
    });
    canvas.addEventListener("keydown", (event) => this.press(event));
  }

  get transform(): ZoomTransform {
    return zoomTransform(this.canvas);
  }

  /** Goes to the place in the address, and says whether there is one. */
  restore(): boolean {
    const [x = NaN, y = NaN, k = NaN] = (option("at") ?? "").split("_").map(Number);
    if (!isFinite(x + y) || !(k > 0 && k <= DEEPEST)) return false;
    this.behaviour.transform(this.target, this.centring([x, y], k));
    return true;
  }

  /** `home` is as in a Bubble. */
  flyTo(home: [number, number], k: number): void {
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const flight = this.target.transition().duration(calm ? 0 : 900);
    this.behaviour.transform(flight, this.centring(home, k));
  }

  zoomBy(factor: number): void {
    this.behaviour.scaleBy(this.target, factor);
  }

  private centring([x, y]: [number, number], k: number): ZoomTransform {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const side = Math.min(width, height);
    return zoomIdentity
      .translate(width / 2, height / 2)
      .scale(k)
      .translate(-width / 2 - x * side, -height / 2 - y * side);
  }

  private notePlace(): void {
    if (!this.canvas.isConnected) return;
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const side = Math.min(width, height);
    const [x, y] = this.transform.invert([width / 2, height / 2]);
    const place = [(x - width / 2) / side, (y - height / 2) / side].map((n) => n.toFixed(5));
    note({ at: [...place, this.transform.k.toFixed(2)].join("_") });
  }

  private press(event: KeyboardEvent): void {
    const step = KEY_STEP / this.transform.k;
    const move = (x: number, y: number) => () => this.behaviour.translateBy(this.target, x, y);
    const act = new Map([
      ["ArrowLeft", move(step, 0)],
      ["ArrowRight", move(-step, 0)],
      ["ArrowUp", move(0, step)],
      ["ArrowDown", move(0, -step)],
      ["+", () => this.zoomBy(1.5)],
      ["=", () => this.zoomBy(1.5)],
      ["-", () => this.zoomBy(1 / 1.5)],
      ["0", () => this.flyTo([0, 0], 1)],
    ]).get(event.key);
    if (!act || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    act();
  }
}
