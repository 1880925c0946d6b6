import { group } from "d3";
import { button, type Child, h, link } from "./dom";
import { nameOf, spellingFor } from "./names";
import { wordAddress } from "./route";
import { number, type Row, text } from "./source";

export const wordLink = (row: Row) => link(wordAddress(text(row, "word")), text(row, "word"));

export const scrolling = (label: string, content: Node) =>
  h("div", { class: "scrolling", tabindex: 0, role: "region", "aria-label": label }, content);

function compare(a: Row[string], b: Row[string], sign: number): number {
  if (a === null || b === null) return Number(a === null) - Number(b === null);
  if (typeof a === "number" && typeof b === "number") return sign * (a - b);
  return sign * String(a).localeCompare(String(b), undefined, { numeric: true });
}

/** A table that a click on a heading sorts. Columns without any value are left out. */
export function dataTable(label: string, wanted: string[], rows: Row[]): HTMLElement {
  if (!rows.length) return h("p", { class: "about" }, "No word meets these conditions.");
  const columns = wanted
    .filter((name) => rows.some((row) => row[name] !== null))
    .map((name) => ({
      name,
      kind: rows.some((row) => typeof row[name] === "string") ? undefined : "number",
      spell: spellingFor(
        name,
        rows.map((row) => number(row, name)),
      ),
    }));
  const lines = rows.map((row) => ({
    row,
    element: h(
      "tr",
      {},
      ...columns.map(({ name, kind, spell }) => {
        const value = row[name] ?? "–";
        const shown = typeof value === "number" ? spell(value) : value;
        return h(
          "td",
          { class: kind, "data-column": name },
          name === "word" ? wordLink(row) : shown,
        );
      }),
    ),
  }));
  const body = h("tbody", {}, ...lines.map((line) => line.element));
  const headings = columns.map(({ name, kind }) => {
    const heading = h(
      "th",
      { class: kind, scope: "col" },
      button({}, [nameOf(name)], () => {
        const rising = heading.ariaSort ? heading.ariaSort === "descending" : !kind;
        for (const other of headings) other.ariaSort = null;
        heading.ariaSort = rising ? "ascending" : "descending";
        lines.sort((a, b) => compare(a.row[name], b.row[name], rising ? 1 : -1));
        body.replaceChildren(...lines.map((line) => line.element));
      }),
    );
    return heading;
  });
  return scrolling(label, h("table", {}, h("thead", {}, h("tr", {}, ...headings)), body));
}

/** A list for each slice. */
export function sideBySide(rows: Row[], colour: (s: string) => string, item: (r: Row) => Child[]) {
  const lists = [...group(rows, (row) => text(row, "slice"))].map(([slice, own]) =>
    h(
      "div",
      { "data-slice": slice },
      h("h3", { style: `border-color:${colour(slice)}`, title: slice }, slice),
      h("ol", {}, ...own.map((row) => h("li", {}, ...item(row)))),
    ),
  );
  return h("div", { class: "lists" }, ...lists);
}
