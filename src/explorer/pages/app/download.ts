import { context2d, h, svg } from "./dom";

const PNG_SCALE = 4; // 320 dots an inch, if a narrow chart is printed seven inches wide

function save(content: Blob, name: string): void {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const fileName = (title: string) =>
  title
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu)
    ?.join("-")
    .slice(0, 80) ?? "figure";

function standalone(chart: SVGSVGElement): Blob {
  const copy = chart.cloneNode(true) as SVGSVGElement;
  for (const tip of copy.querySelectorAll("[aria-label=tip]")) tip.remove();
  copy.prepend(svg("rect", { width: "100%", height: "100%", fill: "white" }));
  // XML has no way to write most control characters, and a corpus may have any.
  const markup = new XMLSerializer()
    .serializeToString(copy)
    .replace(/[^\t\n\r -\uFFFD]/g, "\uFFFD");
  return new Blob([markup], { type: "image/svg+xml" });
}

export function saveSvg(chart: SVGSVGElement, title: string): void {
  save(standalone(chart), `${fileName(title)}.svg`);
}

export async function savePng(chart: SVGSVGElement, title: string): Promise<void> {
  const image = h("img", { src: URL.createObjectURL(standalone(chart)) });
  await image.decode();
  const canvas = h("canvas", { width: image.width * PNG_SCALE, height: image.height * PNG_SCALE });
  context2d(canvas).drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  canvas.toBlob((content) => {
    if (content) save(content, `${fileName(title)}.png`);
  });
}
