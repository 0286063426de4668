import { levelName } from "@/lib/engine/features";
import { spellsBlank } from "@/lib/engine/spellings";
import { assume } from "./cells/convention";
import { featureUnits, numberReader, type DecimalMark } from "./cells/numbers";
import { readTime } from "./cells/times";
import { yesOrNo } from "./cells/words";
import { cellText, type Cell } from "./formats/sheet";
import { MAX_LEVELS } from "./limits";

/** What a column seems to hold, judged from a sample of its cells. */
export interface ColumnProfile {
  name: string;
  kind: "number" | "boolean" | "category" | "time" | "text" | "empty";
  blankShare: number;
  distinct: number;
  /** Its commonest values as `levelName` spells them, blanks included. */
  levels: string[];
}

export interface SampledColumn extends ColumnProfile {
  words: string[];
  /** NaN where a cell is no number. */
  numbers: number[];
}

/** A few bad cells are for the import to reject, and do not change what a column is. */
const MOSTLY = 0.9;
const LISTED_LEVELS = 50;

export function profileColumn(name: string, cells: Cell[], currency: string, declaredMark?: DecimalMark): SampledColumn {
  const spelled = new Map<Cell, string>();
  const words = cells.map((cell) => spelled.get(cell) ?? spelled.set(cell, levelName(cellText(cell))).get(cell) ?? "");
  const counts = countValues(words);
  const filled = counts.filter(([word]) => !spellsBlank(word));
  const filledRows = filled.reduce((sum, [, rows]) => sum + rows, 0);
  const shareThat = (test: (word: string) => boolean) =>
    filled.reduce((sum, [word, rows]) => sum + (test(word) ? rows : 0), 0) / filledRows;

  const convention = assume(declaredMark ?? ".");
  const read = () => cells.map(numberReader(convention, featureUnits(currency))).map((value) => value ?? NaN);
  let numbers = read();
  if (!declaredMark && convention.ambiguous && convention.shown.has(",")) {
    convention.assumed = ",";
    numbers = read();
  }

  let kind: ColumnProfile["kind"] = "text";
  if (filledRows === 0) kind = "empty";
  else if (shareThat((word) => yesOrNo(word) !== undefined) >= (filled.length > 2 ? 0.995 : 1)) kind = "boolean";
  else if (numbers.filter(Number.isFinite).length >= MOSTLY * filledRows) kind = "number";
  else if (shareThat((word) => Number.isFinite(readTime(word, 0, assume("day-first")))) >= MOSTLY) kind = "time";
  else if (counts.length <= Math.min(MAX_LEVELS, Math.max(10, cells.length / 5))) kind = "category";

  const levels = kind === "text" || kind === "time" ? [] : counts.slice(0, LISTED_LEVELS).map(([word]) => word.slice(0, 100));
  return { name, kind, blankShare: 1 - filledRows / Math.max(1, cells.length), distinct: filled.length, levels, words, numbers };
}

/** The commonest first. */
export function countValues<Value>(values: Value[]): [value: Value, rows: number][] {
  const counts = new Map<Value, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((left, right) => right[1] - left[1]);
}
