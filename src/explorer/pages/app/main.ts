import { h, link } from "./dom";
import { problem } from "./panel";
import { address, changed, currentRoute, option } from "./route";
import { anyWord, search } from "./search";
import { report, run } from "./source";
import { dialog, NO_LINES, showLines } from "./views/concordance";
import { mapView } from "./views/map";
import { overview } from "./views/overview";
import { ranking } from "./views/ranking";
import type { View } from "./views/view";
import { wordView } from "./views/word";

const VIEWS = [
  { name: "overview", label: "Overview", make: overview, listed: true },
  { name: "word", label: "Word", make: wordView, listed: report?.words.length !== 0 },
  { name: "map", label: "Map", make: mapView, listed: run.map },
  { name: "ranking", label: "Ranking", make: ranking, listed: !report },
];

const tabs = VIEWS.filter((view) => view.listed).map(({ name, label }) =>
  link(address(name), label, { "data-view": name }),
);
const main = h("main", { tabindex: -1 });
document.body.append(
  h(
    "header",
    {},
    h(
      "div",
      {},
      h("strong", {}, "lexdrift"),
      h("nav", {}, ...tabs),
      report?.words.length !== 0 &&
        search("search", "Find a word", anyWord, (word) => {
          location.hash = address("word", { w: word });
        }),
    ),
  ),
  main,
  dialog,
);

async function make(name: string): Promise<View> {
  try {
    const view = VIEWS.find((each) => each.name === name);
    if (!view) throw new Error("there is no such view");
    return await view.make();
  } catch (error) {
    return { title: "Not found", content: [problem(error)] };
  }
}

let shown = { address: "", subject: "" };
let focused = "";

/** Once every panel is in, the page may shrink again, and a field that was in use is in use again. */
function settle(): void {
  if (main.querySelector("[aria-busy]")) return;
  main.style.minHeight = "";
  main.removeAttribute("aria-busy");
  if (document.activeElement === document.body) {
    (document.getElementById(focused) ?? main).focus({ preventScroll: true });
  }
}

async function show(): Promise<void> {
  showLines();
  const { view: name } = currentRoute();
  const wanted = { address: changed(NO_LINES), subject: `${name} ${option("w") ?? ""}` };
  // The map changes the address by itself, so there an address seen before is news too.
  if (wanted.address === shown.address && name !== "map") return;
  const stays = wanted.subject === shown.subject;
  shown = wanted;
  main.setAttribute("aria-busy", "true");
  const view = await make(name);
  if (shown !== wanted) return;

  document.title = `${view.title} · ${run.name} · lexdrift`;
  for (const tab of tabs) {
    tab.ariaCurrent = tab.dataset.view === name ? "page" : null;
    if (tab.dataset.view === "word" && name === "word") tab.setAttribute("href", wanted.address);
  }
  focused = document.activeElement?.id ?? "";
  main.style.minHeight = stays ? `${main.offsetHeight}px` : "";
  main.replaceChildren(...view.content.filter((child) => child instanceof Node));
  if (!stays) scrollTo(0, 0);
  document.getElementById(focused)?.focus({ preventScroll: true }); // unless its panel is still busy
  settle();
}

main.addEventListener("filled", settle);
addEventListener("hashchange", () => void show());
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target instanceof HTMLInputElement) return;
  event.preventDefault();
  document.getElementById("search")?.focus();
});
void show();
