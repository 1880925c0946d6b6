import { swatch } from "../controls";
import { button, h, widest } from "../dom";
import { note, optionList } from "../route";
import { run } from "../source";

/** The slices that the address limits the map to, or all. */
export function shownSlices(): string[] {
  const only = optionList("only");
  return only.length ? run.slices.filter((slice) => only.includes(slice)) : run.slices;
}

/** A button for each slice. Those that are pressed are the only ones shown. */
export function legend(colour: (slice: string) => string, filtered: () => void): HTMLElement {
  let last = 0;
  const choose = (only: string[]) => {
    note({ only });
    mark();
    filtered();
  };
  const buttons = run.slices.map((slice, i) =>
    button({ value: slice }, [swatch(colour(slice)), slice], (event) => {
      const only = optionList("only");
      const range = run.slices.slice(Math.min(last, i), Math.max(last, i) + 1);
      last = i;
      if (event.shiftKey) choose([...new Set([...only, ...range])]);
      else
        choose(only.includes(slice) ? only.filter((other) => other !== slice) : [...only, slice]);
    }),
  );
  const all = button({ id: "all-slices" }, ["Show all"], () => choose([]));
  const element = h(
    "div",
    { class: "legend", role: "group", "aria-label": "Most typical slice" },
    h("h3", {}, "Most typical slice"),
    h("p", { class: "about" }, "Click to show only some; with Shift, a range."),
    h("div", { class: widest(run.slices) > 36 && "long" }, ...buttons),
    all,
  );
  function mark() {
    const only = optionList("only");
    for (const each of buttons) each.ariaPressed = String(only.includes(each.value));
    element.classList.toggle("filtering", only.length > 0);
  }
  mark();
  return element;
}
