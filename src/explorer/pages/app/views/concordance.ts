// Lines of the text, in a dialog over whichever view is open.

import { button, type Child, h, link } from "../dom";
import { panel, type PanelOptions } from "../panel";
import { change, changed, option, wordAddress } from "../route";
import { ask, type Question, report, type Row, run, text } from "../source";
import { scrolling } from "../tables";

/** The options of the address that belong to the dialog. */
export const NO_LINES = { lines: "", with: "", in: "", hits: "" };

/** Undefined where there is no text to show. */
export const linesAddress = (word: string, slice?: string, other?: string) =>
  run.text && !report ? changed({ ...NO_LINES, lines: word, in: slice, with: other }) : undefined;

/** Marks the other word where the text spells it as the vocabulary does. */
function marking(context: string, other: string | undefined): Child[] {
  if (!other) return [context];
  return context
    .split(/([\p{L}\p{M}\p{N}]+)/u)
    .map((part) => (part.toLowerCase() === other.toLowerCase() ? h("mark", {}, part) : part));
}

function line(row: Row, other: string | undefined): HTMLElement {
  const source = text(row, "document");
  return h(
    "tr",
    {},
    h("td", { class: "source" }, text(row, "slice")),
    h("td", { class: "left" }, ...marking(text(row, "left"), other)),
    h("td", { class: "node" }, text(row, "word")),
    h("td", { class: "right" }, ...marking(text(row, "right"), other)),
    h("td", { class: "source document", title: source }, source.split("/").at(-1)),
  );
}

export function linesPanel(options: PanelOptions & { csv: Question }, other?: string) {
  return panel({ ...options, wide: true }, async () => {
    const { rows, remarks } = await ask(options.csv);
    const table = h(
      "table",
      { class: "lines" },
      h("tbody", {}, ...rows.map((row) => line(row, other))),
    );
    const none = h("p", {}, "The text has no such line. A model also expects pairs it never saw.");
    return { body: [rows.length ? scrolling(options.title, table) : none], remarks };
  });
}

export const dialog = h("dialog", { "aria-labelledby": "lines-title" });
dialog.addEventListener("close", () => {
  if (option("lines")) change(NO_LINES);
});
dialog.addEventListener("click", (event) => {
  if (event.target === dialog) dialog.close(); // on the backdrop
});

/** Opens, fills or closes the dialog, as the address says. */
export function showLines(): void {
  const [word, other, slice, top] = ["lines", "with", "in", "hits"].map(option);
  if (!word) {
    dialog.close();
    return;
  }
  const title = `“${word}”${other ? ` with “${other}”` : ""}${slice ? ` in ${slice}` : ""}`;
  const close = button({ class: "close" }, ["Close"], () => dialog.close());
  const controls = [
    link(wordAddress(other ?? word), `Go to “${other ?? word}”`),
    slice && link(changed({ in: "" }), "In all the text"),
    !top && link(changed({ hits: "500" }), "More lines"),
    close,
  ];
  const csv = { name: "concordance", parameters: { word, with: other, slice, top } };
  dialog.replaceChildren(linesPanel({ id: "lines", title, controls, csv }, other));
  if (!dialog.open) dialog.showModal();
  close.focus();
}
