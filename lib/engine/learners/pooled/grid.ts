import type { TrainingRows } from "../contract";

export const SEGMENTS = 48;
export const CELLS_PER_SEGMENT = 4;
export const CELLS = SEGMENTS * CELLS_PER_SEGMENT;
export const NODES = CELLS + 1;

/** Rows on one price scale. θ's first entry is not fitted: it centres x·θ, and the curve holds the level. */
export interface Sample {
  rows: TrainingRows;
  prices: Float64Array;
  mean: number[];
  /** The corridor's ends on this scale. */
  lowest: number;
  highest: number;
}

export interface Grid {
  start: number;
  spacing: number;
}

/** Each row is shared between the two nodes around its increment. A curve's likelihood needs nothing else. */
export interface Tally extends Grid {
  sales: Float64Array;
  refusals: Float64Array;
}

export function centred(theta: Float64Array, mean: number[]): Float64Array {
  theta[0] = 0;
  for (let k = 1; k < theta.length; k++) theta[0] -= theta[k] * mean[k];
  return theta;
}

/** Writes each row's scaled price − x·θ. */
export function fillIncrements({ rows, prices }: Sample, theta: Float64Array, increments: Float64Array): Float64Array {
  const { count, width, contexts } = rows;
  for (let row = 0, at = 0; row < count; row++, at += width) {
    let increment = prices[row] - theta[0];
    for (let k = 1; k < width; k++) increment -= theta[k] * contexts[at + k];
    increments[row] = increment;
  }
  return increments;
}

/** Covers every increment that a rung could have, less the far ends where all buy or none do, so detail is not wasted. */
export function chooseGrid(sample: Sample, increments: Float64Array): Grid {
  const { count, bought } = sample.rows;
  let [low, high, firstRefusal, lastSale] = [Infinity, -Infinity, Infinity, -Infinity];
  for (let row = 0; row < count; row++) {
    const increment = increments[row];
    const price = sample.prices[row];
    low = Math.min(low, increment + Math.min(0, sample.lowest - price));
    high = Math.max(high, increment + Math.max(0, sample.highest - price));
    if (bought[row]) lastSale = Math.max(lastSale, increment);
    else firstRefusal = Math.min(firstRefusal, increment);
  }
  const pad = (high - low) / 50;
  const margin = Math.abs(lastSale - firstRefusal) / 4 + pad * (1 + 500 / count);
  const start = Math.max(low - pad, Math.min(firstRefusal, lastSale) - margin);
  const end = Math.min(high + pad, Math.max(firstRefusal, lastSale) + margin);
  return Number.isFinite(margin)
    ? { start, spacing: (end - start) / CELLS }
    : { start: low - pad, spacing: (high - low + 2 * pad) / CELLS };
}

/** An increment's place on the grid, in [0, CELLS). */
export function placeOf(grid: Grid, increment: number): number {
  const place = (increment - grid.start) / grid.spacing;
  return place < 0 ? 0 : place < CELLS ? place : CELLS - 1e-9;
}

export function tallyRows(rows: TrainingRows, increments: Float64Array, { start, spacing }: Grid): Tally {
  const counts = new Float64Array(2 * NODES);
  const tally = { start, spacing, refusals: counts.subarray(0, NODES), sales: counts.subarray(NODES) };
  for (let row = 0; row < rows.count; row++) {
    const place = placeOf(tally, increments[row]);
    const cell = place | 0;
    const at = cell + NODES * rows.bought[row];
    counts[at] += 1 - (place - cell);
    counts[at + 1] += place - cell;
  }
  return tally;
}
