import { hash } from "node:crypto";
import { seededRandom } from "./random";
import { shuffle } from "./shuffle";

/** Scores that are independent and alike, given the stages before. The two limits must not depend on them. */
export interface Stage {
  scores: Float64Array;
  /** No score could have been below this. Validity rests on it. */
  lowest: number;
  /** How far apart scores may be, or 0 if that is unknown. It only sizes the first bets. */
  range: number;
}

/** The share of its wealth that the bettor may lose on one score. */
export const LARGEST_STAKE = 0.75;

/**
 * A lower bound on the scores' common mean that fails with probability at most `alpha`: the fixed-sample betting bound
 * of Waudby-Smith and Ramdas (2024). A mean is ruled out when betting against it multiplies the final wealth by 1/alpha.
 * Scores are reordered in place, into an order that depends on their values alone.
 */
export function bettingLowerBound(stages: Stage[], alpha: number): number {
  const goal = Math.log(1 / alpha);
  const count = stages.reduce((sum, stage) => sum + stage.scores.length, 0);
  const plans = stages.map((stage) => planBets(stage, (2 * goal) / count));
  const mean = plans.reduce((sum, plan) => sum + plan.total, 0) / count;
  if (!(mean > 0)) return 0;
  return lastPositive((candidate) => plans.reduce((sum, plan) => sum + logWealth(plan, candidate), -goal), mean);
}

interface Plan extends Stage {
  bets: Float32Array;
  total: number;
}

/** Each bet is √(boldness / variance), where the variance is that of earlier scores only. */
function planBets(stage: Stage, boldness: number): Plan {
  const { scores, lowest } = stage;
  scores.sort();
  shuffle(scores, seededRandom(hash("sha256", new Uint8Array(scores.buffer, scores.byteOffset, scores.byteLength))));
  const bets = new Float32Array(scores.length);
  let { range } = stage;
  let total = 0;
  let squares = 0;
  for (let seen = 0; seen < scores.length; seen++) {
    const spread = seen > 0 ? Math.max(0, squares - (total * total) / seen) : 0;
    if (range > 0) bets[seen] = Math.sqrt((boldness * (seen + 1)) / (spread + (range * range) / 2));
    const score = scores[seen];
    total += score;
    squares += score * score;
    if (score - lowest > range) range = score - lowest;
  }
  return { ...stage, bets, total };
}

/** Never rises with `mean`, so the means that are ruled out form an interval. */
function logWealth({ scores, bets, lowest }: Plan, mean: number): number {
  const largestBet = LARGEST_STAKE / (mean - lowest);
  let logarithm = 0;
  let wealth = 1;
  for (let index = 0; index < scores.length; index++) {
    wealth *= 1 + (bets[index] < largestBet ? bets[index] : largestBet) * (scores[index] - mean);
    if (wealth > 1e100 || wealth < 1e-100) {
      logarithm += Math.log(wealth);
      wealth = 1;
    }
  }
  return logarithm + Math.log(wealth);
}

const TOLERANCE = 1e-7;

/** Where on [0, high] a falling function is just above 0. Its graph is nearly straight, so false position beats halving. */
function lastPositive(falling: (point: number) => number, high: number): number {
  const excess = (point: number) => falling(point) - TOLERANCE;
  let [low, atLow, atHigh] = [0, excess(0), excess(high)];
  if (atLow <= 0) return 0;
  if (atHigh >= 0) return high;
  let side = 0;
  for (let round = 0; round < 100; round++) {
    const point = (low * atHigh - high * atLow) / (atHigh - atLow);
    const value = excess(point);
    if (Math.abs(value) <= TOLERANCE) return point;
    // The Illinois rule: an end that stays put twice counts for half.
    if (value > 0) [low, atLow, atHigh] = [point, value, side > 0 ? atHigh / 2 : atHigh];
    else [high, atHigh, atLow] = [point, value, side < 0 ? atLow / 2 : atLow];
    side = value;
  }
  return low;
}
