import { interpolateViridis } from "d3";
import { run } from "./source";

export const INK = "#1c2430";
export const MUTED = "#5d6878";
export const FAINT = "#c9cfd8";
export const BLUE = "#0072b2";
export const PALE = "#8fbfdd";
export const VERMILION = "#d55e00";

// Okabe and Ito's colours for colour-blind readers. Yellow is last, as it is weak on white.
const DISTINCT = [BLUE, VERMILION, "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#d9c400"];
export const MOST_DISTINCT = DISTINCT.length;

// For more domains than that, mostly from Paul Tol's muted and light schemes.
const FURTHER =
  "#332288 #882255 #117733 #999933 #222222 #aa4499 #77eedd " +
  "#ee8866 #bbcc33 #ffaabb #663333 #bbbbbb #9988ee #ddcc77";
const ALL = [...DISTINCT, ...FURTHER.split(" ")];

export const distinctColour = (index: number) => ALL[index % ALL.length] ?? BLUE;

/** Colours for these slices. Ordered ones have the same colour in every chart. */
export function sliceColours(slices: string[]): (slice: string) => string {
  const others = slices.filter((slice) => slice !== run.base);
  return (slice) => {
    if (!run.slices.includes(slice)) return MUTED;
    if (!run.ordered) return distinctColour(others.indexOf(slice));
    const place = run.slices.indexOf(slice) / Math.max(run.slices.length - 1, 1);
    return interpolateViridis(0.92 * place); // its very end is too pale on white
  };
}
