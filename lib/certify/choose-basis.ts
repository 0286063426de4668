import { highestBaselineMinor } from "@/lib/engine/baseline";
import { moments } from "@/lib/numeric/moments";
import { roundedDown, type Basis } from "./basis";
import { doublyRobustStages } from "./doubly-robust";
import type { Offers } from "./offers";
import type { Predictors } from "./predictors";
import { cautiousWeight, type Design, type Weighted } from "./weights";

/** Everything that is settled before an outcome is read. */
export interface Plan {
  offers: Offers;
  design: Design;
  predictors: () => Predictors;
  alpha: number;
  gamma: number;
  weightCap: number;
  tilt: number;
}

/** Picks the bound from the logging policy. */
export function chooseBasis(plan: Plan, weighted: Weighted): Basis {
  const { offers, design, alpha } = plan;
  if (design.constantChance === null) {
    const { leastChance } = design;
    // Scaled or clipped weights would let the model's errors into the mean, in either direction.
    if (leastChance === null || plan.gamma > 1 || plan.weightCap * leastChance < 1)
      return weightedBasis(plan, weighted);
    const { stages, usesModel } = doublyRobustStages(offers, weighted, plan.predictors(), leastChance, alpha);
    const method = usesModel ? "doubly-robust-betting" : "weighted-betting";
    const factor = 1 / excessWeight(design, weighted);
    return { method, evidence: stages, alpha, factor, allowanceMinor: 0, isModelled: true };
  }
  const scores = baselineScores(weighted, (place) => weighted.revenueMinor[place]);
  const range = highestBaselineMinor(offers.baseline);
  const common = { alpha, allowanceMinor: 0 };
  const { baseline } = offers;
  const hasOnePrice =
    baseline.kind === "constant" ||
    (baseline.kind === "table" && baseline.prices.every((entry) => entry.priceMinor === range));
  if (!hasOnePrice)
    return { ...common, method: "betting", evidence: [{ scores, lowest: 0, range }], factor: 1 / plan.tilt };
  const sales = scores.reduce((sum, score) => sum + Number(score > 0), 0);
  return { ...common, method: "clopper-pearson", evidence: { sales, offers: scores.length }, factor: range };
}

/** Scores are never negative, and Γ and clipping only lower them, so their mean cannot pass the baseline's. */
export function weightedBasis(plan: Plan, weighted: Weighted, ratios?: Float32Array): Basis {
  const { weights, revenueMinor } = weighted;
  const isModelled = plan.design.source === "fitted" || ratios !== undefined;
  const scores = new Float64Array(weights.length);
  for (let place = 0; place < scores.length; place++) {
    if (revenueMinor[place] === 0) continue;
    const score = cautiousWeight(weights[place], plan.gamma, plan.weightCap) * revenueMinor[place];
    scores[place] = isModelled ? roundedDown(score * (ratios?.[place] ?? 1)) : score;
  }
  const factor = 1 / excessWeight(plan.design, weighted);
  return {
    method: "weighted-betting",
    evidence: [{ scores, lowest: 0, range: 0 }],
    alpha: plan.alpha,
    factor,
    allowanceMinor: 0,
    isModelled,
  };
}

/** A score for each row that showed the baseline price. */
export function baselineScores({ weights }: Weighted, scoreAt: (place: number) => number): Float64Array {
  const scores = new Float64Array(weights.length);
  let count = 0;
  for (let place = 0; place < weights.length; place++) if (weights[place] > 0) scores[count++] = scoreAt(place);
  return scores.subarray(0, count);
}

/**
 * True weights average 1. Rounded propensities can make them plainly larger, and noise in fitted ones always does,
 * so the bound is divided by the excess. That only lowers it.
 */
function excessWeight({ source }: Design, { weights }: Weighted): number {
  const { mean, error } = moments(weights.length, (place) => weights[place]);
  return Math.max(1, source === "fitted" ? mean : mean - 3 * error);
}
