// How columns and numbers are spelled for people.

import { format } from "d3";

const NAMES = new Map(
  Object.entries({
    fcs: "FCS",
    ccs: "CCS",
    mean_fcs: "Mean FCS",
    mean_ccs: "Mean CCS",
    dynamism: "Dynamism D",
    distance: "Distance",
    kl_divergence: "KL divergence",
    log_dice: "logDice",
    measured: "Measured words",
    p: "p",
    q: "q",
    z: "z",
  }),
);

export const sentence = (words: string) => words.charAt(0).toUpperCase() + words.slice(1);

export const nameOf = (column: string) =>
  NAMES.get(column) ??
  sentence(column.replaceAll("_", " ").replace(/\b[cf]cs\b/, (name) => name.toUpperCase()));

export const whole = format(",d");
export const brief = format("~s");

export const isProbability = (column: string) => /(^|_)[pq]$/.test(column);
export const probability = (value: number) =>
  value < 0.001 ? value.toExponential(1) : value.toFixed(3);

/** The same decimals for a whole column, enough for four digits of its largest number. */
export function spellingFor(column: string, values: number[]): (value: number) => string {
  if (isProbability(column)) return probability;
  const present = values.filter((value) => !isNaN(value));
  if (present.every(Number.isInteger)) return whole;
  const largest = present.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  return format(`,.${Math.min(Math.max(3 - Math.floor(Math.log10(largest)), 1), 9)}f`);
}
