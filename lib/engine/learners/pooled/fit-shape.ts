import { cholesky, logDeterminant, solve, type Cholesky } from "@/lib/numeric/cholesky";
import { dot } from "@/lib/numeric/matrix";
import { NODES, type Tally } from "./grid";
import {
  emptyValues,
  evaluateCurve,
  FIRST_SPLINE,
  LEVEL,
  logPriorScale,
  PARAMETERS,
  penalty,
  risePenalty,
  SPLINES,
  type CurveValues,
  type Newton,
  type Shape,
} from "./shape";

export interface ShapeFit {
  shape: Shape;
  parameters: Float64Array;
  /** ln of the marginal likelihood given θ, by Laplace's approximation. */
  evidence: number;
}

/** −ln posterior of a curve whose values are already evaluated. */
export function curveLoss(shape: Shape, tally: Tally, parameters: Float64Array, { chance }: CurveValues): number {
  let loss = penalty(shape, tally, parameters) + risePenalty(parameters);
  for (let node = 0; node < NODES; node++) {
    if (tally.sales[node] > 0) loss -= tally.sales[node] * Math.log(chance[node]);
    if (tally.refusals[node] > 0) loss -= tally.refusals[node] * Math.log(1 - chance[node]);
  }
  return loss;
}

/** Sets `newton` to the posterior's gradient and Fisher information in the curve's parameters. */
export function scoreCurve(shape: Shape, tally: Tally, parameters: Float64Array, values: CurveValues, newton: Newton) {
  const { size, gradient, hessian } = newton;
  gradient.fill(0);
  hessian.fill(0);
  for (let node = 0; node < NODES; node++) {
    const rows = tally.sales[node] + tally.refusals[node];
    if (rows === 0) continue;
    const chance = values.chance[node];
    const precision = 1 / (chance * (1 - chance));
    const surprise = (tally.sales[node] - rows * chance) * precision;
    const weight = rows * precision;
    const byLevel = values.byLevel[node];
    const first = FIRST_SPLINE[node];
    for (let k = 0; k < 3; k++) {
      const bySpline = values.bySpline[node] * SPLINES[3 * node + k];
      const cross = weight * bySpline * values.bySpline[node];
      gradient[first + k] += surprise * bySpline;
      for (let other = 0; other <= k; other++) {
        hessian[(first + k) * size + first + other] += cross * SPLINES[3 * node + other];
      }
      hessian[LEVEL * size + first + k] += weight * bySpline * byLevel;
    }
    gradient[LEVEL] += surprise * byLevel;
    hessian[LEVEL * size + LEVEL] += weight * byLevel * byLevel;
  }
  penalty(shape, tally, parameters, newton);
}

export function emptyNewton(size: number): Newton {
  return { size, gradient: new Float64Array(size), hessian: new Float64Array(size * size) };
}

/** A fit stops when the next step promises less than this gain in log likelihood. */
export const TOLERANCE = 0.03;
const MOST_STEPS = 25;

// A refit tries dozens of shapes, and allocating for each would cost more than the arithmetic.
const values = emptyValues();
const newton = emptyNewton(PARAMETERS);

/** The most probable curve of one shape for a fixed θ, by Fisher scoring with step halving. */
export function fitShape(shape: Shape, tally: Tally, start: Float64Array): ShapeFit {
  const lossAt = (point: Float64Array) => curveLoss(shape, tally, point, evaluateCurve(shape, point, values));
  let parameters = start;
  let loss = lossAt(parameters);
  for (let round = 0; round < MOST_STEPS; round++) {
    scoreCurve(shape, tally, parameters, values, newton);
    risePenalty(parameters, newton);
    const factor = cholesky(newton.hessian, PARAMETERS, true);
    if (!factor) break;
    const change = solve(factor, newton.gradient);
    if (dot(change, newton.gradient) < 2 * TOLERANCE) break;
    const better = descend(parameters, change, loss, lossAt);
    if (!better) break;
    const gain = loss - better.loss;
    ({ point: parameters, loss } = better);
    if (gain < TOLERANCE) break;
  }
  const factor = curveInformation({ shape, parameters }, tally);
  const evidence = factor ? logPriorScale(shape, tally) - loss - logDeterminant(factor) / 2 : -Infinity;
  return { shape, parameters, evidence };
}

/** The factor of the curve's information given θ. It is valid until the next call into this module. */
export function curveInformation({ shape, parameters }: Omit<ShapeFit, "evidence">, tally: Tally): Cholesky | null {
  scoreCurve(shape, tally, parameters, evaluateCurve(shape, parameters, values), newton);
  return cholesky(newton.hessian, PARAMETERS, true);
}

/** Halves a step until it lowers the loss. The last call to `lossAt` is at the point returned. */
export function descend(
  from: Float64Array,
  change: Float64Array,
  loss: number,
  lossAt: (point: Float64Array) => number,
) {
  const point = new Float64Array(from.length);
  for (let share = 1; share > 0.001; share /= 2) {
    for (let k = 0; k < point.length; k++) point[k] = from[k] + share * change[k];
    const tried = lossAt(point);
    if (tried < loss) return { point, loss: tried };
  }
  return null;
}
