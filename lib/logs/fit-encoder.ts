import type { Encoder, FeatureEncoder } from "@/lib/engine/encoder";
import { Refusal } from "@/lib/refusal";
import type { CategoryColumn, LogTable, NumberColumn } from "./log-table";
import { orderStatistics } from "./order-statistics";

/** The most levels of one category that get a column each. The rarer ones are pooled with unseen levels. */
const MAX_ENCODED_LEVELS = 30;
/** A level with fewer rows than this could single a customer out, and its effect could not be estimated. */
const MIN_LEVEL_ROWS = 5;
const TAIL_SHARE = 0.01;
/** A tail is long when it reaches this many times further above the median than below it. */
const SKEW_RATIO = 3;

/** Depends only on which rows the log holds, not on their order. Without names, it covers every feature. */
export function fitEncoder(table: Pick<LogTable, "features" | "erased">, featureNames?: string[]): Encoder {
  const erasedRows = table.erased?.reduce((sum, erased) => sum + erased, 0) ?? 0;
  const features = (featureNames ?? table.features.map((column) => column.name)).map((name) => {
    const column = table.features.find((candidate) => candidate.name === name);
    if (!column) throw new Refusal("invalid", `The log has no feature called "${name}"`, "features");
    return column.type === "category" ? fitCategory(column, erasedRows) : fitNumber(column, erasedRows);
  });
  return { version: 1, features };
}

function fitCategory({ name, codes, levels }: CategoryColumn, erasedRows: number): FeatureEncoder {
  const counts = new Uint32Array(levels.length);
  for (let row = 0; row < codes.length; row++) counts[codes[row]]++;
  const kept = levels
    .map((level, code) => ({ level, rows: counts[code] }))
    .filter(({ level, rows }) => level !== "" && rows >= MIN_LEVEL_ROWS)
    .sort((left, right) => right.rows - left.rows || (left.level < right.level ? -1 : 1))
    .slice(0, MAX_ENCODED_LEVELS);
  const blanks = (counts[levels.indexOf("")] ?? 0) > erasedRows;
  return { name, type: "category", blanks, levels: kept.map(({ level }) => level).sort() };
}

function fitNumber({ name, type, values }: NumberColumn, erasedRows: number): FeatureEncoder {
  const { count, atRank } = orderStatistics(values);
  const blanks = values.length - count > erasedRows;
  if (type === "boolean") return { name, type, blanks };
  if (count === 0) return { name, type, blanks, low: 0, high: 0 };

  // Even a small log gives up its one most extreme value at each end, which may be a typing slip.
  const tail = count < 20 ? 0 : Math.ceil(count * TAIL_SHARE);
  const ranks = [0, tail, (count - 1) >> 1, count - 1 - tail, count - 1];
  const [least, lower, median, upper, most] = ranks.map(atRank);
  // A feature that is nearly always one value has all that it says in its tails.
  if (lower === upper) return { name, type, blanks, low: least, high: most };

  // Only a value well outside the bulk is clipped, so a feature without outliers keeps its whole range.
  const low = Math.max(least, lower - (median - lower || upper - lower) / 2);
  const high = Math.min(most, upper + (upper - median || upper - lower) / 2);
  const isSkewed = median > lower && upper - median > SKEW_RATIO * (median - lower);
  return { name, type, blanks, low, high, ...(isSkewed && { logScale: (median - lower) / 2 }) };
}
