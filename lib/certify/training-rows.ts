import { encodedWidth, type Encoder } from "@/lib/engine/encoder";
import { ROW_BASELINE, ROW_RANDOM, type TrainingRows } from "@/lib/engine/learners/contract";
import { emptyRows } from "@/lib/engine/learners/rows";
import { toMinor } from "@/lib/engine/money";
import { rowEncoder } from "@/lib/logs/encode-rows";
import type { LogTable } from "@/lib/logs/log-table";
import type { LoggingPolicy } from "@/lib/logs/logging-policy";
import { armChances, keepRows, readOffers, type Offers } from "./offers";
import { crossStrata, stratumColumns } from "./strata";

export const MAX_TRAINING_ROWS = 200_000;

/**
 * A log's first offers as a learner's warm start, in an order that does not depend on the file's. A larger log gives a
 * random sample, in which randomized rows may take three quarters of the room.
 */
export function trainingRows(
  table: LogTable,
  policy: LoggingPolicy,
  encoder: Encoder,
  limit = MAX_TRAINING_ROWS,
): { rows: TrainingRows; sources: Uint32Array } {
  const offers = readOffers(table, policy);
  return encodeOffers(offers, encoder, sampleOffers(offers, limit));
}

export function sampleOffers({ first, randomized }: Offers, limit: number): Uint32Array {
  const randomRows = keepRows(first, (row) => randomized[row] === 1, limit).length;
  const otherRoom = limit - Math.min(randomRows, Math.ceil(0.75 * limit));
  const otherRows = keepRows(first, (row) => randomized[row] === 0, otherRoom).length;
  const room = [otherRows, limit - otherRows];
  return keepRows(first, (row) => room[randomized[row]]-- > 0, limit);
}

/** `sources` holds each training row's number in the log. Rows whose context is unusable are left out. */
export function encodeOffers(offers: Offers, encoder: Encoder, sample: Uint32Array) {
  const { table, randomized } = offers;
  const encode = rowEncoder(encoder, table);
  const pseudoOutcome = pseudoOutcomeRule(offers);
  const rows = emptyRows(encodedWidth(encoder), sample.length);
  const sources = keepRows(sample, (row) => {
    if (!encode(row, rows.contexts, rows.count * rows.width)) return false;
    rows.priceMinor[rows.count] = table.priceMinor[row];
    rows.bought[rows.count] = table.bought[row];
    rows.kind[rows.count] = randomized[row] ? ROW_RANDOM : ROW_BASELINE;
    if (randomized[row]) rows.valuationMinor[rows.count] = pseudoOutcome(row);
    rows.count++;
    return true;
  });
  return { rows, sources };
}

/**
 * z, whose mean is the valuation clipped to the range of the draws. For draws that are not uniform it is the lowest
 * price plus o·w/q, where q is the price's probability and w the gap to the price below it in its stratum.
 */
function pseudoOutcomeRule({ table, policy, randomized, atBaseline }: Offers): (row: number) => number {
  const { randomization, currency } = policy;
  const { priceMinor, bought, propensity } = table;
  if (randomization.kind === "uniform") {
    const ends = [toMinor(randomization.low, currency), toMinor(randomization.high, currency)];
    return (row) => ends[bought[row]];
  }
  const arms = armChances(policy);
  const strata = crossStrata(table.count, propensity ? stratumColumns(table, policy) : []);
  const prices = Array.from({ length: strata.count }, () => new Set(arms.keys()));
  const [sizes, drawn] = [0, 0].map(() => new Uint32Array(strata.count));
  for (let row = 0; propensity && row < table.count; row++) {
    const stratum = strata.codes[row];
    if (randomized[row]) prices[stratum].add(priceMinor[row]);
    if (randomized[row] || (atBaseline[row] && propensity[row] < 1)) sizes[stratum]++;
    drawn[stratum] += randomized[row];
  }
  const ladders = prices.map((set) => {
    const sorted = [...set].sort((left, right) => left - right);
    return { lowest: sorted[0], gaps: new Map(sorted.map((price, k) => [price, k > 0 ? price - sorted[k - 1] : 0])) };
  });
  return (row) => {
    const stratum = strata.codes[row];
    const { lowest, gaps } = ladders[stratum];
    // Where baseline rows are not among the draws, q is the price's probability given that there was a draw.
    const chance = propensity ? (propensity[row] * sizes[stratum]) / drawn[stratum] : (arms.get(priceMinor[row]) ?? 1);
    return lowest + (bought[row] * (gaps.get(priceMinor[row]) ?? 0)) / chance;
  };
}
