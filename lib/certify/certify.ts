import { formatCount } from "@/lib/format";
import type { LogTable } from "@/lib/logs/log-table";
import type { LoggingPolicy } from "@/lib/logs/logging-policy";
import { parseInput } from "@/lib/parse-input";
import { lowerBoundOf, meanOf, type Basis } from "./basis";
import { chooseBasis, weightedBasis, type Plan } from "./choose-basis";
import { compareEstimators } from "./estimators";
import type { Offers } from "./offers";
import { certifyOptionsSchema, type CertifyOptionsInput } from "./options";
import { describeOverlap, rangeOf } from "./overlap";
import { planBound, takesGamma } from "./plan";
import type { CertificateReport } from "./report";
import { reweigh, type Contexts } from "./reweigh";
import { cautiousWeight, weigh, type Weighted } from "./weights";
import { notEnoughData } from "./wording";

const CHARTED_GAMMAS = [1, 1.25, 1.5, 2, 3];
const LEAST_LATER_OFFERS = 100;

/**
 * Bounds what the baseline earns an offer, or refuses and says why. The result depends on which rows the log holds,
 * and not on their order. With `recent`, the bound is for customers like those.
 */
export function certify(
  table: LogTable,
  policy: LoggingPolicy,
  options: CertifyOptionsInput = {},
  recent?: Contexts,
): CertificateReport {
  return assess(table, policy, options, recent).report;
}

/** `certify`, with what it worked from. */
export function assess(
  table: LogTable,
  policy: LoggingPolicy,
  input: CertifyOptionsInput,
  recent?: Contexts,
): { report: CertificateReport; basis: Basis; offers: Offers } {
  const options = parseInput(certifyOptionsSchema, input);
  const plan = planBound(table, policy, options);
  const { offers, design } = plan;
  const weighted = weigh(offers, design, offers.first, plan.predictors);
  const reweighted = recent && reweigh(plan, weighted, recent);
  const summary = summarizeWeights(plan, weighted, reweighted?.ratios);
  const { atBaseline, baselineSales, effectiveSampleSize, ...extremes } = summary;
  const comparison = compareEstimators(plan, weighted, extremes.largestWeight);

  const basisAt = (gamma: number, weightCap = plan.weightCap) =>
    reweighted?.basisFor({ ...plan, gamma, weightCap }) ?? weightedBasis({ ...plan, gamma, weightCap }, weighted);
  const basis = reweighted ? basisAt(plan.gamma) : chooseBasis(plan, weighted);
  const lowerBoundMinor = lowerBoundOf(basis);
  if (lowerBoundMinor === 0) {
    const seen = `${formatCount(baselineSales, "sale")} in ${formatCount(atBaseline, "offer")} at the baseline price`;
    throw notEnoughData(`${seen} cannot show that it earns anything.`);
  }

  const sensitivity = (takesGamma(policy) ? [...new Set([...CHARTED_GAMMAS, plan.gamma])] : [])
    .sort((left, right) => left - right)
    .map((gamma) => ({
      gamma,
      lowerBoundMinor: gamma === plan.gamma ? lowerBoundMinor : lowerBoundOf(basisAt(gamma)),
    }));

  // The estimate takes the propensities as stated, so whatever Γ and clipping cost shows in the radius.
  const meanMinor = meanOf(basis);
  const isCautious = plan.gamma > 1 || extremes.clippedRows > 0;
  const estimateMinor = isCautious ? meanOf(basisAt(1, Infinity)) : meanMinor;
  const radiusMinor = estimateMinor - lowerBoundMinor;
  const report: CertificateReport = {
    version: 1,
    currency: policy.currency,
    baseline: offers.baseline,
    baselineRange: rangeOf(table.baselineMinor),
    features: policy.features.map(({ name, type }) => ({ name, type })),
    delta: options.delta,
    method: basis.method,
    estimateMinor,
    radiusMinor,
    lowerBoundMinor,
    laterLowerBoundMinor: laterBound(plan),
    rows: {
      used: table.count,
      firstOffers: offers.first.length,
      laterOffers: offers.later.length,
      atBaseline,
      baselineSales,
    },
    propensities: {
      source: design.source,
      gamma: plan.gamma,
      weightCap: design.constantChance === null ? plan.weightCap : null,
      flooredRows: weighted.flooredRows,
      ...extremes,
    },
    overlap: { ...describeOverlap(offers), effectiveSampleSize, emptyStrata: plan.emptyStrata },
    ...comparison,
    rowsToHalveRadius: rowsToHalve(table.count, radiusMinor, meanMinor - basis.allowanceMinor - lowerBoundMinor),
    sensitivity,
    shift: reweighted ? { ...reweighted.shift, samplingAllowanceMinor: basis.allowanceMinor } : null,
    checks: plan.checks,
  };
  return { report, basis, offers };
}

function summarizeWeights(
  { design, gamma, weightCap }: Plan,
  { weights, revenueMinor }: Weighted,
  ratios?: Float32Array,
) {
  const cap = design.constantChance === null ? weightCap : Infinity;
  let [atBaseline, baselineSales, clippedRows, largestWeight, sum, squares] = [0, 0, 0, 0, 0, 0];
  for (let place = 0; place < weights.length; place++) {
    const weight = weights[place];
    if (weight === 0) continue;
    atBaseline++;
    if (revenueMinor[place] > 0) baselineSales++;
    if (cautiousWeight(weight, gamma, Infinity) > cap) clippedRows++;
    if (weight > largestWeight) largestWeight = weight;
    const overall = weight * (ratios?.[place] ?? 1);
    sum += overall;
    squares += overall * overall;
  }
  return {
    atBaseline,
    baselineSales,
    clippedRows,
    largestWeight,
    effectiveSampleSize: Math.round((sum * sum) / squares),
  };
}

function laterBound(plan: Plan): number | null {
  const { offers } = plan;
  if (offers.later.length < LEAST_LATER_OFFERS) return null;
  return lowerBoundOf(chooseBasis(plan, weigh(offers, plan.design, offers.later, plan.predictors))) || null;
}

/** Only the part of the radius that comes from chance shrinks, as one over the root of the rows. */
function rowsToHalve(rows: number, radiusMinor: number, chanceMinor: number): number | null {
  const allowedMinor = chanceMinor - radiusMinor / 2;
  return allowedMinor > 0 ? Math.round(rows * ((chanceMinor / allowedMinor) ** 2 - 1)) : null;
}
