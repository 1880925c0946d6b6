import { h } from "./dom";
import { whole } from "./names";
import { ask, number, report, type Row, text } from "./source";

const MOST_OFFERED = 10;

export type Completer = (typed: string) => Promise<Row[]>;

/** Completes from rows that the page has at hand. */
export const among =
  (rows: Row[]): Completer =>
  (typed) => {
    const wanted = typed.normalize();
    const start = wanted.toLowerCase();
    const found = rows.filter((row) => text(row, "word").toLowerCase().startsWith(start));
    found.sort((a, b) => Number(b.word === wanted) - Number(a.word === wanted));
    return Promise.resolve(found.slice(0, MOST_OFFERED));
  };

export const anyWord: Completer = report
  ? among(report.words.map((word) => ({ word })))
  : async (word) => (await ask({ name: "completions", parameters: { word } })).rows;

/** A field that offers words as one types. Enter takes the marked one. */
export function search(id: string, label: string, complete: Completer, take: (w: string) => void) {
  const list = h("ul", { id: `${id}-list`, role: "listbox", "aria-label": label, hidden: true });
  const input = h("input", {
    id,
    type: "search",
    placeholder: label,
    autocomplete: "off",
    spellcheck: "false",
    role: "combobox",
    "aria-label": label,
    "aria-controls": list.id,
    "aria-expanded": "false",
    "aria-autocomplete": "list",
  });
  let offered: Row[] = [];
  let marked = 0;
  let pending = Promise.resolve();

  function open(shown: boolean) {
    list.hidden = !shown;
    input.setAttribute("aria-expanded", String(shown));
  }

  function mark(index: number) {
    marked = (index + offered.length) % Math.max(offered.length, 1);
    [...list.children].forEach((item, i) => (item.ariaSelected = String(i === marked)));
    input.setAttribute("aria-activedescendant", `${id}-${marked}`);
  }

  function choose(row: Row | undefined) {
    if (!row) return;
    input.value = "";
    offered = [];
    open(false);
    take(text(row, "word"));
  }

  function entry(row: Row, index: number) {
    const count = number(row, "count");
    const item = h(
      "li",
      { id: `${id}-${index}`, role: "option" },
      h("span", {}, text(row, "word")),
      !isNaN(count) && h("small", {}, whole(count)),
    );
    item.addEventListener("click", () => choose(row));
    return item;
  }

  async function offer() {
    const typed = input.value.trim();
    let nothing = "No such word";
    const rows = typed
      ? await complete(typed).catch((error: unknown) => {
          nothing = (error as Error).message;
          return [];
        })
      : [];
    if (typed !== input.value.trim()) return;
    offered = rows;
    list.replaceChildren(...rows.map(entry));
    mark(0);
    if (!rows.length) list.append(h("li", { class: "nothing" }, nothing));
    open(typed !== "" && document.activeElement === input);
  }

  input.addEventListener("input", () => {
    pending = offer();
  });
  input.addEventListener("blur", () => open(false));
  list.addEventListener("mousedown", (event) => event.preventDefault()); // or the field would blur
  input.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    if (event.key === "Enter") void pending.then(() => choose(offered[marked]));
    if (event.key === "Escape") open(false);
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    event.preventDefault();
    open(offered.length > 0);
    mark(marked + (event.key === "ArrowDown" ? 1 : -1));
  });
  return h("div", { class: "search" }, input, list);
}
