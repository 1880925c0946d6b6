import { pointer } from "d3";
import { BLUE, sliceColours } from "../colours";
import { button, h, link } from "../dom";
import { Camera } from "../map/camera";
import { painter, sceneAsSvg } from "../map/draw";
import { legend, shownSlices } from "../map/legend";
import { type Bubble, bubbleAt, bubblesOf, sceneOf } from "../map/scene";
import { whole } from "../names";
import { type Content, panel } from "../panel";
import { note, option, wordAddress } from "../route";
import { among, search } from "../search";
import { ask, run, type Table } from "../source";
import type { View } from "./view";

const KEYS = "Arrow keys move, + and − zoom, 0 shows all, and Enter marks the word in the middle.";

const facts = ({ count, slice }: Bubble) =>
  run.counted ? ` ${whole(count)} times, most typical of ${slice}` : "";

function bubbleMap({ rows, remarks }: Table): Content {
  const colour = run.counted ? sliceColours(run.slices) : () => BLUE;
  const all = bubblesOf(rows, colour);
  const canvas = h("canvas", { tabindex: 0, role: "application", "aria-label": `Map. ${KEYS}` });
  const status = h("p", { class: "status", role: "status" });
  const tip = h("div", { class: "tip", hidden: true });
  const paint = painter(canvas);
  const camera = new Camera(canvas, redraw);
  let shown = all;
  let marked = all.find((bubble) => bubble.word === option("w"));
  let frame = 0;

  const look = () =>
    sceneOf(shown, canvas.clientWidth, canvas.clientHeight, camera.transform, marked);
  let scene = look();

  function draw() {
    frame = 0;
    if (!canvas.clientWidth) return;
    scene = look();
    paint(scene);
  }

  function redraw() {
    tip.hidden = true;
    frame ||= requestAnimationFrame(draw);
  }

  function filter() {
    const slices = new Set(shownSlices());
    shown = all.filter((bubble) => !run.counted || slices.has(bubble.slice) || bubble === marked);
    status.replaceChildren(`${whole(shown.length)} words`);
    if (marked) status.replaceChildren(link(wordAddress(marked.word), marked.word), facts(marked));
    else if (option("w")) status.append(`; “${option("w") ?? ""}” is too rare for the map`);
    redraw();
  }

  // Close enough to leave about 150 words in view.
  const flyTo = ({ home }: Bubble) =>
    camera.flyTo(home, Math.max(camera.transform.k, 4, Math.sqrt(all.length / 150)));

  function mark(bubble: Bubble | undefined) {
    marked = bubble;
    note({ w: bubble?.word });
    filter();
  }

  canvas.addEventListener("click", (event) => mark(bubbleAt(scene, ...pointer(event))));
  canvas.addEventListener("keydown", ({ key }) => {
    if (key === "Enter") mark(bubbleAt(scene, scene.width / 2, scene.height / 2, Infinity));
  });
  canvas.addEventListener("pointerleave", () => (tip.hidden = true));
  canvas.addEventListener("pointermove", (event) => {
    const bubble = event.buttons ? undefined : bubbleAt(scene, ...pointer(event));
    tip.hidden = !bubble;
    if (!bubble) return;
    tip.replaceChildren(h("b", {}, bubble.word), facts(bubble));
    tip.style.left = `${Math.min(bubble.x + 12, scene.width - tip.offsetWidth)}px`;
    tip.style.top = `${Math.min(bubble.y + 12, scene.height - tip.offsetHeight)}px`;
  });

  // The canvas has a size only once it is in the page.
  let placed = false;
  new ResizeObserver(() => {
    if (!placed && !camera.restore() && marked) flyTo(marked);
    placed = true;
    draw();
  }).observe(canvas);
  filter();

  const tools = h(
    "div",
    { class: "controls" },
    search("fly", "Fly to a word", among(rows), (word) => {
      mark(all.find((bubble) => bubble.word === word));
      if (marked) flyTo(marked);
    }),
    button({ "aria-label": "Zoom in" }, ["+"], () => camera.zoomBy(2)),
    button({ "aria-label": "Zoom out" }, ["−"], () => camera.zoomBy(0.5)),
    button({}, ["Whole map"], () => camera.flyTo([0, 0], 1)),
    status,
  );
  const keys = () =>
    (run.counted ? shownSlices() : []).map((s) => ({ label: s, colour: colour(s) }));
  return {
    body: [
      tools,
      h(
        "div",
        { class: "stage" },
        h("div", { class: "window" }, canvas, tip),
        run.counted && legend(colour, filter),
      ),
    ],
    chart: () => sceneAsSvg(look(), keys()),
    remarks: [...remarks, "Only nearness has a meaning. Larger bubbles are more frequent.", KEYS],
  };
}

export function mapView(): View {
  const csv = { name: "map" };
  return {
    title: "Map",
    content: [
      panel({ id: "map", title: "Map of the most frequent words", wide: true, csv }, async () =>
        bubbleMap(await ask(csv)),
      ),
    ],
  };
}
