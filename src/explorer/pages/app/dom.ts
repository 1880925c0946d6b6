export type Child = Node | string | false | null | undefined;
type Attributes = Record<string, string | number | boolean | undefined>;

function fill<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) element.setAttribute(name, String(value));
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

/** An HTML element. A string among its children becomes text, never markup. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return fill(document.createElement(tag), attributes, children);
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[Tag] {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(attributes: Attributes, label: Child[], act: (event: MouseEvent) => void) {
  const element = h("button", { type: "button", ...attributes }, ...label);
  element.addEventListener("click", act);
  return element;
}

/** Plain text where there is nowhere to go. */
export const link = (href: string | undefined, label: string, attributes: Attributes = {}) =>
  h(href ? "a" : "span", { href, ...attributes }, label);

export function context2d(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("this browser cannot draw on a canvas");
  return context;
}

export const FONT = "Helvetica, Arial, sans-serif";
export const FONT_SIZE = 12;
const ruler = context2d(h("canvas"));
ruler.font = `${FONT_SIZE}px ${FONT}`;

/** In a chart's font. */
export const textWidth = (label: string) => ruler.measureText(label).width;
export const widest = (labels: string[]) => Math.ceil(Math.max(0, ...labels.map(textWidth)));

export function shortened(label: string, most = 28): string {
  const letters = Array.from(label);
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : label;
}
