import { button, type Child, h } from "./dom";
import { fileName, savePng, saveSvg } from "./download";
import { sentence } from "./names";
import { csvAddress, type Question } from "./source";

export interface Content {
  body: Child[];
  /** What SVG and PNG save. */
  chart?: () => SVGSVGElement;
  remarks?: string[];
}

export interface PanelOptions {
  id: string;
  title: string;
  about?: string;
  wide?: boolean;
  controls?: Child[];
  /** The question whose answer CSV saves. */
  csv?: Question;
}

export const figure = (chart: SVGSVGElement, remarks?: string[]): Content => ({
  body: [chart],
  chart: () => chart,
  remarks,
});

export const problem = (error: unknown) =>
  h(
    "p",
    { class: "problem", role: "alert" },
    sentence(error instanceof Error ? error.message : String(error)),
  );

function downloads({ title, csv }: PanelOptions, { chart }: Content): Child[] {
  const named = (kind: string) => ({ "aria-label": `Save as ${kind}: ${title}` });
  const href = csv && csvAddress(csv);
  return [
    chart && button(named("SVG"), ["SVG"], () => saveSvg(chart(), title)),
    chart && button(named("PNG"), ["PNG"], () => void savePng(chart(), title)),
    href && h("a", { href, download: `${fileName(title)}.csv`, ...named("CSV") }, "CSV"),
  ];
}

/** A titled box that is busy until its content, or the reason why there is none, is in it. */
export function panel(options: PanelOptions, make: () => Promise<Content>): HTMLElement {
  const { id, title, about, wide, controls } = options;
  const heading = h("header", {}, h("h2", { id: `${id}-title` }, title));
  const section = h(
    "section",
    { id, class: wide ? "wide" : undefined, "aria-labelledby": `${id}-title`, "aria-busy": true },
    heading,
    about && h("p", { class: "about" }, about),
    controls && h("div", { class: "controls" }, ...controls),
  );
  void make()
    .then((content) => {
      heading.append(h("div", { class: "downloads" }, ...downloads(options, content)));
      for (const chart of content.body) {
        if (chart instanceof SVGElement) chart.setAttribute("aria-label", title);
      }
      section.append(h("div", { class: "body" }, ...content.body));
      if (content.remarks?.length) {
        section.append(h("p", { class: "remarks" }, content.remarks.join(" ")));
      }
    })
    .catch((error: unknown) => section.append(problem(error)))
    .finally(() => {
      section.removeAttribute("aria-busy");
      section.dispatchEvent(new Event("filled", { bubbles: true }));
    });
  return section;
}
