// Fields that are tied to an option of the address. Their ids let them keep the focus.

import { button, h } from "./dom";
import { change, type Changes, option } from "./route";

/** `choices` are values and labels, and the first is what no value means. */
export function menu(label: string, name: string, choices: [string, string][], also: Changes = {}) {
  const chosen = option(name);
  const entries = choices.map(([value, words]) =>
    h("option", { value, selected: value === chosen }, words),
  );
  const select = h("select", { id: `option-${name}` }, ...entries);
  select.addEventListener("change", () => change({ ...also, [name]: select.value }));
  return h("label", {}, label, select);
}

export const plainChoices = (values: string[]) => values.map((v): [string, string] => [v, v]);

export function field(label: string, name: string, attributes: Record<string, string>) {
  const input = h("input", { id: `option-${name}`, value: option(name), ...attributes });
  input.addEventListener("change", () => change({ [name]: input.value }));
  return h("label", {}, label, input);
}

export const swatch = (colour: string) =>
  h("i", { class: "swatch", style: `background:${colour}` });

/** Something chosen, with a button that removes it if `remove` is given. */
export function chip(label: Node, colour: string, remove?: () => void) {
  const attributes = { "aria-label": `Remove ${label.textContent ?? ""}` };
  return h(
    "span",
    { class: "chip" },
    swatch(colour),
    label,
    remove && button(attributes, ["×"], remove),
  );
}
