import normalQuantile from "@stdlib/stats-base-dists-normal-quantile";
import { formatCount, formatShare } from "@/lib/format";
import { fitEncoder } from "@/lib/logs/fit-encoder";
import type { LogTable } from "@/lib/logs/log-table";
import { fitLogistic } from "@/lib/numeric/logistic";
import { moments } from "@/lib/numeric/moments";
import { Refusal } from "@/lib/refusal";
import { lowerBoundOf, roundedDown, type Basis } from "./basis";
import { canonicalOrder } from "./canonical-order";
import { baselineScores, chooseBasis, weightedBasis, type Plan } from "./choose-basis";
import { fitRevenue } from "./doubly-robust";
import { keepRows } from "./offers";
import { crossFit, fittingLimit, logitOf, predictorsOf, type Predictors } from "./predictors";
import { movedSegments, supportTest } from "./recent-contexts";
import type { Shift } from "./report";
import type { Weighted } from "./weights";
import { notEnoughData } from "./wording";

/** Customers' features, with no price or outcome. */
export type Contexts = Pick<LogTable, "count" | "features">;

const LEAST_RECENT_ROWS = 200;
const LARGEST_RATIO = 20;

/**
 * Weights each row by how much commoner its context is now than in the log, as told by a classifier that has not seen
 * the row. Half of the level goes to the bound on the log, and half to the chance in the recent sample.
 */
export function reweigh(plan: Plan, weighted: Weighted, recent: Contexts) {
  const { offers, design } = plan;
  const { table, first } = offers;
  if (recent.count < LEAST_RECENT_ROWS) {
    throw notEnoughData(`reweighting takes ${LEAST_RECENT_ROWS} recent contexts, and the sample has ${recent.count}.`);
  }
  if (recent.features.length === 0) throw new Refusal("invalid", "There are no features to reweight the log by");
  const encoder = fitEncoder(
    table,
    recent.features.map((column) => column.name),
  );
  const [logged, current] = [table, recent].map((contexts) => predictorsOf(contexts, encoder));
  const supported = keepRows(canonicalOrder(recent.count, recent.features), supportTest(table, recent));
  const supportedShare = supported.length / recent.count;
  if (supportedShare < 0.5) {
    const unlike = `${formatShare(1 - supportedShare)} of ${formatCount(recent.count, "recent context")}`;
    throw new Refusal("invalid", `The log cannot be reweighted: ${unlike} have a level or a value that it never saw.`);
  }

  const limit = fittingLimit(logged.width);
  const sample = supported.subarray(0, limit);
  const modelFor = crossFit(first, (half) => fitRatio(logged, half.subarray(0, limit), current, sample));
  const ratios = Float32Array.from(first, (row, place) => modelFor(place)(row));
  const meanRatio = moments(ratios.length, (place) => ratios[place]).mean;
  let largestRatio = 0;
  for (let place = 0; place < ratios.length; place++) {
    ratios[place] = Math.min(LARGEST_RATIO, ratios[place] / meanRatio);
    largestRatio = Math.max(largestRatio, ratios[place]);
  }

  // To first order, a fitted ratio is off by the sampling error in the recent contexts' expected revenue.
  const alpha = plan.alpha / 2;
  const expected = fitRevenue(offers, logged, first);
  const { variance, mean } = moments(Math.min(first.length, limit), (place) => expected(first[place]));
  const spread = moments(
    Math.min(first.length, limit),
    (place) => ratios[place] * (expected(first[place]) - mean) ** 2,
  );
  const shareVariance = (mean * mean * supportedShare * (1 - supportedShare)) / recent.count;
  const allowanceMinor =
    normalQuantile(1 - alpha, 0, 1) * Math.sqrt(Math.max(variance, spread.mean) / sample.length + shareVariance);

  function basisFor(cautious: Plan): Basis {
    if (design.constantChance === null) {
      const basis = weightedBasis(cautious, weighted, ratios);
      return { ...basis, alpha, factor: basis.factor * supportedShare, allowanceMinor };
    }
    const scores = baselineScores(weighted, (place) => roundedDown(ratios[place] * weighted.revenueMinor[place]));
    const factor = supportedShare / plan.tilt;
    const evidence = [{ scores, lowest: 0, range: 0 }];
    return { method: "weighted-betting", evidence, alpha, factor, allowanceMinor, isModelled: true };
  }
  const shift: Omit<Shift, "samplingAllowanceMinor"> = {
    recentRows: recent.count,
    unsupportedShare: 1 - supportedShare,
    unweightedLowerBoundMinor: lowerBoundOf(chooseBasis(plan, weighted)),
    largestRatio,
    segments: movedSegments(offers, ratios, recent),
  };
  return { basisFor, ratios, shift };
}

/** The odds that a context is recent rather than logged, over the odds in the two samples. */
function fitRatio(logged: Predictors, logRows: Uint32Array, current: Predictors, recentRows: Uint32Array) {
  const { width } = logged;
  const design = new Float32Array((logRows.length + recentRows.length) * width);
  logRows.forEach((row, place) => logged.write(row, design, place * width));
  recentRows.forEach((row, place) => current.write(row, design, (logRows.length + place) * width));
  const isRecent = new Uint8Array(logRows.length + recentRows.length).fill(1, logRows.length);
  // A heavier ridge would pull the ratio towards 1, and so leave part of the shift in the bound.
  const logit = logitOf(logged, fitLogistic(design, width, isRecent, 0.05));
  return (row: number) => (Math.exp(logit(row)) * logRows.length) / recentRows.length;
}
