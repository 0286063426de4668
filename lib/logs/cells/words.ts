import { levelName } from "@/lib/engine/features";
import { plainNumber, spelledBoolean, spellsBlank } from "@/lib/engine/spellings";
import { cellText, type Cell } from "../formats/sheet";
import { MAX_LEVEL_CHARACTERS, MAX_LEVELS, pastLimit } from "../limits";

const SALES = new Set("bought,purchased,sold,won,accepted,converted,ordered,paid,✓,✔,✅".split(","));
const REFUSALS = new Set("not bought,not purchased,not sold,no sale,lost,declined,refused,abandoned,✗,✘,❌".split(","));
const MOST_REMEMBERED = 10_000;

/** A column of words repeats a few spellings millions of times, so each is worked out once. */
function remembering<Result>(read: (text: string) => Result): (cell: Cell) => Result {
  const known = new Map<Cell, Result>();
  return (cell) => {
    let result = known.get(cell);
    if (result !== undefined) return result;
    result = read(cellText(cell));
    if (known.size < MOST_REMEMBERED) known.set(cell, result);
    return result;
  };
}

/** 1, 0, NaN for a blank, or undefined for anything else. */
export function yesOrNo(text: string): number | undefined {
  const answer = spelledBoolean(text.normalize("NFKC")) ?? spelledBoolean(plainNumber(text.replace(",", ".")));
  if (answer !== undefined) return Number(answer);
  return spellsBlank(text) ? NaN : undefined;
}

export function usualOutcome(text: string): number | undefined {
  const word = levelName(text).replace(/[_-]/g, " ");
  return SALES.has(word) || REFUSALS.has(word) ? Number(SALES.has(word)) : yesOrNo(text);
}

export const booleanReader = () => remembering(yesOrNo);

export function outcomeReader(declared: Record<string, boolean> = {}) {
  const meanings = new Map(Object.entries(declared).map(([word, bought]) => [levelName(word), Number(bought)]));
  return remembering((text) => meanings.get(levelName(text)) ?? usualOutcome(text));
}

/** Gives a cell's code, adding its level to `levels` when it is new. Undefined for text too long to be a level. */
export function levelReader(column: string, levels: string[]) {
  const codes = new Map<string, number>();
  return remembering((text) => {
    const level = levelName(text);
    if (level.length > MAX_LEVEL_CHARACTERS) return undefined;
    if (!codes.has(level)) codes.set(level, levels.push(level) - 1);
    if (levels.length > MAX_LEVELS)
      throw pastLimit(
        `"${column}" has`,
        MAX_LEVELS,
        "different values",
        "Group them, make it a number, or leave it out",
      );
    return codes.get(level);
  });
}
