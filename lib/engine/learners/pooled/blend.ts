import { invert } from "@/lib/numeric/cholesky";
import { curveInformation, fitShape, type ShapeFit } from "./fit-shape";
import { NODES, type Tally } from "./grid";
import type { Curve } from "./model";
import { isStraight } from "./search";
import { emptyValues, evaluateCurve, FIRST_SPLINE, LEVEL, PARAMETERS, SPLINES, type CurveValues } from "./shape";

/** κ: prices are chosen as if demand were this many standard errors above its estimate. */
export const OPTIMISM = 1.2;

/** The covariance of one shape's parameters when θ is fitted with them. */
export interface Coupling {
  leader: ShapeFit;
  covariance: Float64Array;
  size: number;
}

/** Averages the shapes. The error holds each one's own, their disagreement, and what not knowing θ adds. */
export function blendShapes(
  tally: Tally,
  fits: ShapeFit[],
  weights: number[],
  coupling: Coupling | null,
  optimism: number,
): Pick<Curve, "chance" | "error" | "optimistic" | "rows"> {
  const chance = new Float64Array(NODES);
  const square = new Float64Array(NODES);
  const values = emptyValues();
  fits.forEach((fit, index) => {
    const factor = curveInformation(fit, tally);
    const covariance = factor && invert(factor);
    evaluateCurve(fit.shape, fit.parameters, values);
    for (let node = 0; node < NODES; node++) {
      const variance = covariance ? varianceAt(node, values, covariance, PARAMETERS) : 0;
      chance[node] += weights[index] * values.chance[node];
      square[node] += weights[index] * (values.chance[node] ** 2 + variance);
      if (fit === coupling?.leader) {
        square[node] += Math.max(0, varianceAt(node, values, coupling.covariance, coupling.size) - variance);
      }
    }
  });
  const error = square.map((value, node) => Math.min(0.5, Math.sqrt(Math.max(0, value - chance[node] ** 2))));
  // Demand only falls, so a bound at one increment holds at all higher ones.
  let ceiling = 1;
  const optimistic = chance.map((value, node) => (ceiling = Math.min(ceiling, value + optimism * error[node])));
  return {
    chance: Array.from(chance, rounded),
    error: Array.from(error, rounded),
    optimistic: Array.from(optimistic, rounded),
    rows: Array.from(tally.sales, (sales, node) => Math.round(10 * (sales + tally.refusals[node])) / 10),
  };
}

const UNDERSMOOTHING = 3;
const NARROW_ROUGHNESS = 0.25;
/** The most that a rougher fit may add to the chance. Where sales are rare, its band would otherwise be vast. */
const MOST_GAIN = 1.25;

/**
 * A smoothed curve cuts corners, and its band does not show it, so a learner can sit short of a cliff for ever. A bent
 * curve therefore also takes the band of a rougher fit. So does a `narrow` one: rows at one price can never show that
 * it is wrong at the next round amount.
 */
export function undersmoothed(
  curve: Curve,
  tally: Tally,
  leader: ShapeFit,
  narrow: boolean,
  optimism: number,
): number[] {
  if (!narrow && isStraight(leader.shape)) return curve.optimistic;
  const roughness = narrow ? NARROW_ROUGHNESS : UNDERSMOOTHING * leader.shape.roughness;
  const rougher = fitShape({ ...leader.shape, roughness }, tally, leader.parameters);
  return blendShapes(tally, [rougher], [1], null, optimism / OPTIMISM).optimistic.map((chance, node) => {
    const bounded = Math.min(chance, rounded(MOST_GAIN * curve.chance[node]));
    return narrow ? bounded : Math.max(bounded, curve.optimistic[node]);
  });
}

function rounded(chance: number): number {
  return Math.round(chance * 1e8) / 1e8;
}

/** The delta method. */
function varianceAt(node: number, values: CurveValues, covariance: Float64Array, size: number): number {
  const first = FIRST_SPLINE[node];
  const byLevel = values.byLevel[node];
  let variance = byLevel * byLevel * covariance[LEVEL * size + LEVEL];
  for (let k = 0; k < 3; k++) {
    let cross = 2 * byLevel * covariance[LEVEL * size + first + k];
    for (let j = 0; j < 3; j++) {
      cross += values.bySpline[node] * SPLINES[3 * node + j] * covariance[(first + k) * size + first + j];
    }
    variance += values.bySpline[node] * SPLINES[3 * node + k] * cross;
  }
  return variance;
}
