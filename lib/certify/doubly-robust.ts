import { highestBaselineMinor } from "@/lib/engine/baseline";
import { LARGEST_STAKE, type Stage } from "@/lib/numeric/betting-bound";
import { moments } from "@/lib/numeric/moments";
import { roundedDown } from "./basis";
import { keepRows, type Offers } from "./offers";
import { fitChance, fittingLimit, type Predictors } from "./predictors";
import type { Weighted } from "./weights";

const PILOT_SHARE = 0.1;
const LARGEST_PILOT = 20_000;

/** Expected baseline revenue for any row, learned from the baseline rows among `rows`. */
export function fitRevenue(offers: Offers, predictors: Predictors, rows: Uint32Array): (row: number) => number {
  const { bought, baselineMinor } = offers.table;
  const shown = keepRows(rows, (row) => offers.atBaseline[row] === 1, fittingLimit(predictors.width) / 2);
  const chance = fitChance(predictors, shown, bought);
  return (row) => baselineMinor[row] * chance(row);
}

export function doublyRobustScore({ weights, revenueMinor }: Weighted, place: number, expectedMinor: number): number {
  return expectedMinor + weights[place] * (revenueMinor[place] - expectedMinor);
}

/**
 * A pilot of the rows is scored by its weights alone. It then fits the revenue model for the other rows, and decides
 * whether they use it. No row is scored by a model or a choice that has seen it, so the wealth stays a martingale;
 * with two folds that score each other it would not.
 */
export function doublyRobustStages(
  offers: Offers,
  weighted: Weighted,
  predictors: Predictors,
  leastChance: number,
  alpha: number,
): { stages: Stage[]; usesModel: boolean } {
  const { rows } = weighted;
  const pilot = Math.min(LARGEST_PILOT, Math.ceil(rows.length * PILOT_SHARE));
  const highestMinor = highestBaselineMinor(offers.baseline);
  const range = highestMinor / leastChance;
  const lowest = roundedDown(highestMinor - range);
  const expected = fitRevenue(offers, predictors, rows.subarray(0, pilot));
  const plain = (place: number) => doublyRobustScore(weighted, place, 0);
  const modelled = (place: number) => doublyRobustScore(weighted, place, expected(rows[place]));

  const { mean, variance } = moments(pilot, plain);
  const goal = Math.log(1 / alpha) / rows.length;
  const usesModel =
    expectedRadius(moments(pilot, modelled).variance, mean - lowest, goal) < expectedRadius(variance, mean, goal);

  const scores = new Float64Array(rows.length);
  for (let place = 0; place < rows.length; place++) {
    scores[place] = roundedDown(usesModel && place >= pilot ? modelled(place) : plain(place));
  }
  const stages = [
    { scores: scores.subarray(0, pilot), lowest: 0, range },
    { scores: scores.subarray(pilot), lowest: usesModel ? lowest : 0, range },
  ];
  return { stages, usesModel };
}

/** The model lowers the variance, but lets scores fall below 0, which limits the bets. */
function expectedRadius(variance: number, largestLoss: number, goal: number): number {
  const bet = Math.min(Math.sqrt((2 * goal) / variance), LARGEST_STAKE / largestLoss);
  return goal / bet + (bet * variance) / 2;
}
