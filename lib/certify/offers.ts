import type { Baseline } from "@/lib/engine/baseline";
import { toMinor } from "@/lib/engine/money";
import { contextColumns, offerColumns, type LogTable } from "@/lib/logs/log-table";
import { policyBaseline, type LoggingPolicy } from "@/lib/logs/logging-policy";
import { canonicalOrder } from "./canonical-order";

/** A log, read in the light of its policy. */
export interface Offers {
  table: LogTable;
  policy: LoggingPolicy;
  baseline: Baseline;
  /** Row numbers of each customer's first offer, and of the rest, both in canonical order. */
  first: Uint32Array;
  later: Uint32Array;
  /** By row: 1 where the baseline rule set the price, or a draw gave the same price and nothing says otherwise. */
  atBaseline: Uint8Array;
  /** By row: 1 where chance set the price, so that the outcome says how demand answers to it. */
  randomized: Uint8Array;
}

export function readOffers(table: LogTable, policy: LoggingPolicy): Offers {
  const { count, priceMinor, baselineMinor, drawn, first } = table;
  const baseline = policyBaseline(policy);
  const order = canonicalOrder(count, contextColumns(table), [...offerColumns(table).values()]);
  const atBaseline = new Uint8Array(count);
  // The system that set a linear rule's prices may have rounded them the other way.
  const tickMinor = baseline.kind === "linear" ? 1 : 0;
  for (let row = 0; row < count; row++) {
    if (Math.abs(priceMinor[row] - baselineMinor[row]) <= tickMinor && !drawn?.[row]) atBaseline[row] = 1;
  }
  return {
    table,
    policy,
    baseline,
    first: first ? keepRows(order, (row) => first[row] === 1) : order,
    later: first ? keepRows(order, (row) => first[row] === 0) : new Uint32Array(),
    atBaseline,
    randomized: randomizedRows(table, policy, baselineIsArm(table, baseline, atBaseline), atBaseline),
  };
}

function randomizedRows(table: LogTable, { randomization }: LoggingPolicy, isArm: boolean, atBaseline: Uint8Array) {
  const { count, propensity } = table;
  const randomized = new Uint8Array(count);
  if (randomization.kind === "arms") return randomized.fill(randomization.arms.length > 1 ? 1 : 0);
  if (randomization.kind === "none" || randomization.kind === "unknown") return randomized;
  for (let row = 0; row < count; row++) if ((isArm || !atBaseline[row]) && propensity?.[row] !== 1) randomized[row] = 1;
  return randomized;
}

/**
 * Whether a propensity column's baseline price is one arm among others. It is not where it differs for every customer,
 * and so may follow what the log does not show, nor where it is the usual price and draws range around it.
 */
function baselineIsArm(table: LogTable, baseline: Baseline, atBaseline: Uint8Array): boolean {
  if (!table.propensity || baseline.kind === "linear" || baseline.kind === "column") return false;
  const otherPrices = new Set<number>();
  let baselineRows = 0;
  for (let row = 0; row < table.count; row++) {
    if (atBaseline[row]) baselineRows++;
    else if (otherPrices.size < 3) otherPrices.add(table.priceMinor[row]);
  }
  return otherPrices.size < 3 || baselineRows < table.count / 2;
}

/** The first `limit` of `rows` that pass. A typed array's own `filter` takes many times the memory. */
export function keepRows(rows: Uint32Array, passes: (row: number) => boolean, limit = rows.length): Uint32Array {
  const kept = new Uint32Array(Math.min(limit, rows.length));
  let count = 0;
  for (let place = 0; place < rows.length && count < limit; place++)
    if (passes(rows[place])) kept[count++] = rows[place];
  return kept.subarray(0, count);
}

/** Each arm's chance by its price, in rising order of price. Empty for any other policy. */
export function armChances({ randomization, currency }: LoggingPolicy): Map<number, number> {
  if (randomization.kind !== "arms") return new Map();
  const total = randomization.arms.reduce((sum, arm) => sum + arm.probability, 0);
  const arms = randomization.arms.toSorted((left, right) => left.price - right.price);
  return new Map(arms.map((arm) => [toMinor(arm.price, currency), arm.probability / total]));
}
