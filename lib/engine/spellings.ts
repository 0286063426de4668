import { levelName } from "./features";

const YES = "1 1.0 1,0 true t yes y ja j oui si sí sì sim wahr vrai verdadero vero waar";
const NO = "0 0.0 0,0 false f no n nein nee non não nao falsch faux falso onwaar";
const BOOLEANS = new Map([
  ...YES.split(" ").map((word) => [word, true] as const),
  ...NO.split(" ").map((word) => [word, false] as const),
]);
const BLANKS = new Set(["", "na", "n/a", "#n/a", "nan", "null", "none", "nil", "-", "–", "—", ".", "?", "\\n"]);

/** Logs and live requests share these spellings, so that a value means the same in both. */
export function spelledBoolean(value: string | number | boolean): boolean | undefined {
  return typeof value === "boolean" ? value : BOOLEANS.get(levelName(value));
}

/** For numbers and booleans only: as a category's level, "NA" may be North America. */
export function spellsBlank(text: string): boolean {
  return BLANKS.has(levelName(text));
}

/** A decimal as JSON or a program writes it, or else NaN. `Number` alone would accept "0x1F" and "Infinity". */
export function plainNumber(text: string): number {
  return /^\s*[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?\s*$/i.test(text) ? Number(text) : NaN;
}
