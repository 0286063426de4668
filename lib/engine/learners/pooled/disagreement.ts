import { choleskyOrThrow, solve } from "@/lib/numeric/cholesky";
import { addOuter, dot, identity } from "@/lib/numeric/matrix";
import { ROW_BASELINE, ROW_RANDOM, type TrainingRows } from "../contract";
import type { CurveFit } from "./fit-curve";
import { CELLS, placeOf } from "./grid";

/** Standard scores past which rows disagree. Many are looked at in every refit, so the bars are high. */
const SHIFT_SCORE = 5;
const BASELINE_SCORE = 4.5;
/** Where the features do not explain the baseline price, something else set it, and much less proof is needed. */
const SUSPECT_BASELINE_SCORE = 2.5;
/** Time is cut into blocks that grow by this factor going back, so a recent shift is placed finely. */
const BLOCK_GROWTH = 1.15;
const NEWEST_BLOCK_ROWS = 100;

export type Disagreement = { cause: "baseline" } | { cause: "shift"; freshRows: number };

/**
 * Score tests of the fit, along the level, the increment and each feature: do baseline rows differ from the others,
 * or newer rows from older? Returns the stronger finding, if either passes its bar.
 */
export function findDisagreement(
  rows: TrainingRows,
  fit: CurveFit,
  liveRows: number,
  suspectsBaseline: boolean,
): Disagreement | null {
  const ends: number[] = [];
  for (let end = NEWEST_BLOCK_ROWS; end < liveRows; end = Math.ceil(end * BLOCK_GROWTH)) ends.push(end);
  // The log's rows are in no order of time, so they are one block.
  ends.push(liveRows, rows.count);
  const groups = scoreGroups(rows, fit, ends);
  const total = (parts: Float64Array[]) => parts.reduce((sum, part) => sum.map((value, k) => value + part[k]));
  const ofKind = (kind: number) => total(groups.map((block) => block[kind]));
  const blocks = groups.map(total);
  const all = total(blocks);
  const rest = (part: Float64Array) => all.map((value, k) => value - part[k]);

  const baseline = ofKind(ROW_BASELINE);
  const baselineScore = Math.max(contrast(baseline, ofKind(ROW_RANDOM)), contrast(baseline, rest(baseline)));
  let shift = { score: 0, freshRows: 0 };
  let newer: Float64Array = new Float64Array(all.length);
  blocks.forEach((block, index) => {
    newer = total([newer, block]);
    const score = contrast(newer, rest(newer));
    if (score > shift.score) shift = { score, freshRows: ends[index] };
  });

  const baselineExcess = baselineScore / (suspectsBaseline ? SUSPECT_BASELINE_SCORE : BASELINE_SCORE);
  const shiftExcess = shift.score / SHIFT_SCORE;
  if (Math.max(baselineExcess, shiftExcess) < 1) return null;
  return baselineExcess >= shiftExcess ? { cause: "baseline" } : { cause: "shift", freshRows: shift.freshRows };
}

/** For each block of time and kind of row: a residual sum and its variance for each probe, side by side. */
function scoreGroups(rows: TrainingRows, { curve, increments }: CurveFit, ends: number[]): Float64Array[][] {
  const { count, width, contexts } = rows;
  const { chance } = curve;
  const halfway = chance.findIndex((value) => value <= (chance[0] + chance[CELLS]) / 2);
  let age = 0;
  return ends.map((end) => {
    const kinds = [0, 1, 2].map(() => new Float64Array(2 * width + 2));
    for (; age < end; age++) {
      const row = count - 1 - age;
      const place = placeOf(curve, increments[row]);
      const cell = place | 0;
      const expected = chance[cell] + (place - cell) * (chance[cell + 1] - chance[cell]);
      const residual = rows.bought[row] - expected;
      const variance = expected * (1 - expected);
      const sums = kinds[rows.kind[row]];
      for (let k = 0; k <= width; k++) {
        const probe = k < width ? contexts[row * width + k] : Math.sign(place - halfway);
        sums[2 * k] += residual * probe;
        sums[2 * k + 1] += variance * probe * probe;
      }
    }
    return kinds;
  });
}

/** Below this variance a sum of residuals is too far from normal to test. */
const LEAST_VARIANCE = 5;

/** The largest standard score of the difference between two groups, over the probes. */
function contrast(one: Float64Array, other: Float64Array): number {
  let largest = 0;
  for (let at = 0; at < one.length; at += 2) {
    if (Math.min(one[at + 1], other[at + 1]) < LEAST_VARIANCE) continue;
    const difference = one[at] / one[at + 1] - other[at] / other[at + 1];
    largest = Math.max(largest, Math.abs(difference) / Math.sqrt(1 / one[at + 1] + 1 / other[at + 1]));
  }
  return largest;
}

const EXPLAINED_ROWS = 2_000;

/** Whether baseline prices vary by more than `toleranceMinor` around their best linear fit on the features. */
export function baselineIsUnexplained(rows: TrainingRows, toleranceMinor: number): boolean {
  const { width, contexts } = rows;
  const gram = identity(width, 1e-6);
  const moments = new Float64Array(width);
  const stride = Math.ceil(rows.count / EXPLAINED_ROWS);
  let [count, squares, originMinor] = [0, 0, 0];
  for (let row = 0; row < rows.count; row += stride) {
    if (rows.kind[row] !== ROW_BASELINE) continue;
    if (count++ === 0) originMinor = rows.priceMinor[row];
    const offsetMinor = rows.priceMinor[row] - originMinor;
    addOuter(gram, width, contexts, row * width, 1);
    for (let k = 0; k < width; k++) moments[k] += offsetMinor * contexts[row * width + k];
    squares += offsetMinor ** 2;
  }
  return squares - dot(moments, solve(choleskyOrThrow(gram, width), moments)) > count * toleranceMinor ** 2;
}
