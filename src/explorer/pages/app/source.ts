// Where answers come from: the server, or the report that holds them. See ../../page.hpp.

export type Row = Record<string, string | number | null | undefined>;

export interface Table {
  columns: string[];
  rows: Row[];
  remarks: string[];
}

export interface Question {
  name: string;
  parameters?: Record<string, string | string[] | undefined>;
}

interface PageData {
  run: {
    name: string;
    words: number;
    slices: string[];
    ordered: boolean;
    base: string | null;
    counted: boolean;
    text: boolean;
    map: boolean;
    structured: boolean;
    tested: boolean;
    rankings: [string, ...string[]];
  };
  report: {
    words: string[];
    text: boolean;
    answers: Record<string, { file: string; table: Table }>;
  } | null;
}

export const { run, report } = JSON.parse(
  document.getElementById("data")?.textContent ?? "",
) as PageData;

export const text = (row: Row | undefined, column: string) => String(row?.[column] ?? "");

/** NaN where the value or its column is missing. */
export function number(row: Row | undefined, column: string): number {
  const value = row?.[column];
  return typeof value === "number" ? value : NaN;
}

export const has = (rows: Row[], column: string) => rows.some((row) => !isNaN(number(row, column)));
export const distinct = (rows: Row[], column: string) => [
  ...new Set(rows.map((row) => text(row, column))),
];

function pairsOf({ parameters = {} }: Question): [string, string][] {
  return Object.keys(parameters)
    .sort()
    .flatMap((name) => [parameters[name] ?? []].flat().map((v): [string, string] => [name, v]));
}

const keyOf = (question: Question) =>
  [question.name, ...pairsOf(question).map((pair) => pair.join("="))].join("\n");

function addressOf(question: Question, ending = ""): string {
  const query = new URLSearchParams(pairsOf(question));
  query.set("token", new URLSearchParams(location.search).get("token") ?? "");
  return `api/${question.name}${ending}?${query.toString()}`;
}

export function csvAddress(question: Question): string | undefined {
  if (!report) return addressOf(question, ".csv");
  const file = report.answers[keyOf(question)]?.file;
  return file && encodeURIComponent(file);
}

async function obtain(question: Question): Promise<Table> {
  if (report) {
    const held = report.answers[keyOf(question)];
    if (held) return held.table;
    throw new Error("this report does not hold that; lexdrift serve shows the whole run");
  }
  const response = await fetch(addressOf(question)).catch(() => {
    throw new Error("the server does not answer; start lexdrift serve again");
  });
  const body: unknown = await response.json();
  if (!response.ok) throw new Error((body as { error: string }).error);
  return body as Table;
}

const MOST_REMEMBERED = 200;
const remembered = new Map<string, Promise<Table>>();

export function ask(question: Question): Promise<Table> {
  const key = keyOf(question);
  const answer = remembered.get(key) ?? obtain(question);
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  remembered.set(key, answer);
  answer.catch(() => remembered.delete(key));
  return answer;
}
