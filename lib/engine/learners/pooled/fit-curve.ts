import { invert, logDeterminant } from "@/lib/numeric/cholesky";
import { fitLogistic } from "@/lib/numeric/logistic";
import type { Ladder } from "../../ladder";
import type { TrainingRows } from "../contract";
import { blendShapes, undersmoothed } from "./blend";
import { fitIndex, ridgePenalty, type Index, type JointFit } from "./fit-index";
import { curveInformation, fitShape, type ShapeFit } from "./fit-shape";
import { centred, chooseGrid, fillIncrements, tallyRows, type Sample } from "./grid";
import { scaledPrice, type Curve, type Scale } from "./model";
import { contenders, logPosterior, searchShapes } from "./search";
import { PARAMETERS } from "./shape";

export interface Problem {
  ladder: Ladder;
  rows: TrainingRows;
  mean: number[];
  narrow: boolean;
  /** In standard errors. */
  optimism: number;
}

export interface CurveFit {
  curve: Curve;
  evidence: number;
  increments: Float64Array;
}

/** When θ's step gains more than this, the shapes were compared under a poor θ, and are compared again. */
const SEARCH_AGAIN_GAIN = 6;

/** Fits θ and the demand curve on one price scale, starting from an earlier θ where there is one. */
export function fitCurve({ ladder, rows, mean, narrow, optimism }: Problem, scale: Scale, from?: number[]): CurveFit {
  const scaled = (priceMinor: number) => scaledPrice(scale, ladder, priceMinor, Math.log);
  const prices = new Float64Array(rows.count);
  for (let row = 0; row < rows.count; row++) prices[row] = scaled(rows.priceMinor[row]);
  const sample = { rows, prices, mean, lowest: scaled(ladder.lowestMinor), highest: scaled(ladder.highestMinor) };

  let theta = centred(from ? Float64Array.from(from) : logisticTheta(sample), mean);
  let increments = fillIncrements(sample, theta, new Float64Array(rows.count));
  for (let round = 0; ; round++) {
    const index: Index = { theta, increments, tally: tallyRows(rows, increments, chooseGrid(sample, increments)) };
    const [best, ...others] = searchShapes(index.tally);
    const ridge = ridgeFor(theta);
    const joint = fitIndex(sample, index, best, ridge);
    ({ theta, increments } = joint);
    if (joint.gain > SEARCH_AGAIN_GAIN && round < 3) continue;
    const leader = fitShape(best.shape, joint.tally, joint.parameters);
    const fits = contenders([leader, ...others.map((fit) => fitShape(fit.shape, joint.tally, fit.parameters))]);
    const { curve, evidence } = summarise(scale, joint, leader, fits, ridge, optimism);
    curve.optimistic = undersmoothed(curve, joint.tally, leader, narrow && scale === "rounded", optimism);
    return { curve, evidence, increments };
  }
}

function summarise(scale: Scale, joint: JointFit, leader: ShapeFit, fits: ShapeFit[], ridge: number, optimism: number) {
  const { theta, tally, factor } = joint;
  const top = logPosterior(fits[0]);
  const odds = fits.map((fit) => Math.exp(logPosterior(fit) - top));
  const total = odds.reduce((sum, value) => sum + value, 0);
  const covariance = factor && invert(factor);
  const size = PARAMETERS + theta.length - 1;
  const given = curveInformation(leader, tally);
  const thetaInformation = factor && given ? logDeterminant(factor) - logDeterminant(given) : 0;
  const thetaEvidence = ((theta.length - 1) * Math.log(ridge) - thetaInformation) / 2 - ridgePenalty(theta, ridge);
  const weights = odds.map((value) => value / total);
  const curve: Curve = {
    scale,
    weight: 1,
    theta: Array.from(theta),
    thetaError: Array.from(theta, (_, k) =>
      k === 0 ? 0 : Math.sqrt(covariance?.[(PARAMETERS + k - 1) * (size + 1)] ?? 1 / ridge),
    ),
    start: tally.start,
    spacing: tally.spacing,
    ...blendShapes(tally, fits, weights, covariance && { leader, covariance, size }, optimism),
  };
  return { curve, evidence: top + Math.log(total) + thetaEvidence };
}

/** Effects are taken to be about as large as those seen so far, or a tenth of the ceiling when few have been. */
function ridgeFor(theta: Float64Array): number {
  return (theta.length + 1) / (2 * ridgePenalty(theta, 1) + 2 * 0.1 ** 2);
}

const START_ROWS = 20_000;

/** Plain logistic regression on features and price finds θ's direction from nothing. */
function logisticTheta({ rows, prices, lowest, highest }: Sample): Float64Array {
  const { width } = rows;
  const stride = Math.ceil(rows.count / START_ROWS);
  const count = Math.floor(rows.count / stride);
  const design = new Float32Array(count * (width + 1));
  const outcomes = new Uint8Array(count);
  const stretch = 10 / (highest - lowest);
  for (let row = 0; row < count; row++) {
    for (let k = 0; k < width; k++) design[row * (width + 1) + k] = rows.contexts[row * stride * width + k];
    design[row * (width + 1) + width] = (prices[row * stride] - (lowest + highest) / 2) * stretch;
    outcomes[row] = rows.bought[row * stride];
  }
  const weights = fitLogistic(design, width + 1, outcomes);
  const fall = Math.max(1, -weights[width] * stretch);
  return weights.slice(0, width).map((weight) => weight / fall);
}
