// All that a view shows follows from its address, as in #/word?w=peace&slice=1990.

import { report } from "./source";

export type Changes = Record<string, string | string[] | undefined>;

export function currentRoute(): { view: string; options: URLSearchParams } {
  const [, view = "", query = ""] = /^#\/([^?]*)\??(.*)$/.exec(location.hash) ?? [];
  return { view: view || "overview", options: new URLSearchParams(query) };
}

export const option = (name: string) => currentRoute().options.get(name) ?? undefined;
export const optionList = (name: string) => [...new Set(currentRoute().options.getAll(name))];

export function address(view: string, changes: Changes = {}, from = new URLSearchParams()): string {
  for (const [name, values] of Object.entries(changes)) {
    from.delete(name);
    for (const value of [values ?? []].flat()) if (value) from.append(name, value);
  }
  return `#/${view}?${from.toString()}`.replace(/\?$/, "");
}

/** The present address with other options. An empty one is dropped. */
export function changed(changes: Changes): string {
  const { view, options } = currentRoute();
  return address(view, changes, options);
}

export function change(changes: Changes): void {
  location.hash = changed(changes);
}

/** Notes in the address what the view shows already. */
export function note(changes: Changes): void {
  history.replaceState(null, "", changed(changes));
}

/** Undefined for a word that has no page in this report. */
export const wordAddress = (word: string) =>
  !report || report.words.includes(word) ? address("word", { w: word }) : undefined;
