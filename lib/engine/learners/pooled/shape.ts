import { CELLS_PER_SEGMENT, NODES, SEGMENTS, type Grid } from "./grid";

/**
 * One family of demand curves: chance = level × link(f), where f is a falling quadratic B-spline.
 * With no roughness f is a line, and the links give the two textbook demands: the logit and the straight line.
 */
export interface Shape {
  link: "logistic" | "ramp";
  /** Whether some visitors never buy at any price, so that the level is below 1. */
  capped: boolean;
  /** The prior spread of the spline's second differences. */
  roughness: number;
}

/** A curve's parameters are the spline's coefficients, then the logit of its level. */
const COEFFICIENTS = SEGMENTS + 2;
export const LEVEL = COEFFICIENTS;
export const PARAMETERS = COEFFICIENTS + 1;

/** At each node, the first of the three B-splines that are not zero there, and their values. */
export const FIRST_SPLINE = Int32Array.from({ length: NODES }, (_, node) =>
  Math.min(SEGMENTS - 1, Math.floor(node / CELLS_PER_SEGMENT)),
);
export const SPLINES = new Float64Array(3 * NODES);
for (let node = 0; node < NODES; node++) {
  const within = node / CELLS_PER_SEGMENT - FIRST_SPLINE[node];
  SPLINES.set([(1 - within) ** 2 / 2, 0.5 + within * (1 - within), within ** 2 / 2], 3 * node);
}

/** The chance of a sale at each node, and its derivatives. */
export interface CurveValues {
  chance: Float64Array;
  bySpline: Float64Array;
  byLevel: Float64Array;
}

export function emptyValues(): CurveValues {
  return { chance: new Float64Array(NODES), bySpline: new Float64Array(NODES), byLevel: new Float64Array(NODES) };
}

/** No outcome is ever impossible, so one odd row cannot dominate a fit. */
const LEAST_CHANCE = 1e-6;
/** The ramp rises from f = −2 to 2, like the logistic's tangent, with corners rounded over 1/SHARPNESS. */
const SHARPNESS = 10;
const RAMP_EDGE = Math.exp(2 * SHARPNESS);

export function evaluateCurve(shape: Shape, parameters: Float64Array, values: CurveValues): CurveValues {
  const level = shape.capped ? 1 / (1 + Math.exp(-parameters[LEVEL])) : 1;
  const span = level * (1 - 2 * LEAST_CHANCE);
  const logistic = shape.link === "logistic";
  for (let node = 0; node < NODES; node++) {
    const first = FIRST_SPLINE[node];
    const spline =
      SPLINES[3 * node] * parameters[first] +
      SPLINES[3 * node + 1] * parameters[first + 1] +
      SPLINES[3 * node + 2] * parameters[first + 2];
    let share: number;
    let slope: number;
    if (logistic) {
      share = 1 / (1 + Math.exp(-spline));
      slope = share * (1 - share);
    } else {
      const growth = Math.exp(SHARPNESS * Math.min(spline, 10));
      const foot = 1 + growth * RAMP_EDGE;
      const shoulder = 1 + growth / RAMP_EDGE;
      share = Math.min(1, Math.log(foot / shoulder) / (4 * SHARPNESS));
      slope = (1 / shoulder - 1 / foot) / 4;
    }
    values.chance[node] = LEAST_CHANCE + span * share;
    values.bySpline[node] = span * slope;
    values.byLevel[node] = span * share * (1 - level);
  }
  return values;
}

/** Priors in scaled prices. They matter only while there are few rows, or the price has hardly varied. */
const HEIGHT_PRECISION = 1 / 30 ** 2;
const SLOPE = { mean: -8, precision: 1 / 25 ** 2 };
const LEVEL_PRIOR = { mean: -0.5, precision: 1 / 2 ** 2 };
const RISE_PRECISION = 2_000;

/** The quadratic terms of a penalty. Each is precision × (Σ weight × parameter − target)² / 2. */
export interface Newton {
  size: number;
  gradient: Float64Array;
  hessian: Float64Array;
}

/** −ln prior, up to a constant. With `newton`, its derivatives are added there. */
export function penalty(shape: Shape, grid: Grid, parameters: Float64Array, newton?: Newton): number {
  const bend = 1 / shape.roughness ** 2;
  let sum = 0;
  for (let k = 0; k + 2 < COEFFICIENTS; k++) {
    const difference = parameters[k] - 2 * parameters[k + 1] + parameters[k + 2];
    sum += bend * difference * difference;
    if (!newton) continue;
    const { size, gradient, hessian } = newton;
    const at = k * size + k;
    gradient[k] -= bend * difference;
    gradient[k + 1] += 2 * bend * difference;
    gradient[k + 2] -= bend * difference;
    hessian[at] += bend;
    hessian[at + size] -= 2 * bend;
    hessian[at + size + 1] += 4 * bend;
    hessian[at + 2 * size] += bend;
    hessian[at + 2 * size + 1] -= 2 * bend;
    hessian[at + 2 * size + 2] += bend;
  }
  const middle = COEFFICIENTS / 2;
  const knotGap = grid.spacing * CELLS_PER_SEGMENT;
  sum += pull(parameters, middle, 0, HEIGHT_PRECISION, newton);
  sum += pullGap(parameters, middle, SLOPE.mean * knotGap, SLOPE.precision / knotGap ** 2, newton);
  sum += pull(parameters, LEVEL, LEVEL_PRIOR.mean, LEVEL_PRIOR.precision, newton);
  return sum / 2;
}

/** The cost of any rise in the curve. It is a constraint, so it is kept out of the evidence and the error bars. */
export function risePenalty(parameters: Float64Array, newton?: Newton): number {
  let sum = 0;
  for (let k = 1; k < COEFFICIENTS; k++) {
    if (parameters[k] > parameters[k - 1]) sum += pullGap(parameters, k, 0, RISE_PRECISION, newton);
  }
  return sum / 2;
}

/** ln of the prior's normalising constant, without the terms that all curves share. */
export function logPriorScale(shape: Shape, grid: Grid): number {
  return -(COEFFICIENTS - 2) * Math.log(shape.roughness) - Math.log(grid.spacing);
}

function pull(parameters: Float64Array, k: number, target: number, precision: number, newton?: Newton): number {
  const gap = parameters[k] - target;
  if (newton) {
    newton.gradient[k] -= precision * gap;
    newton.hessian[k * newton.size + k] += precision;
  }
  return precision * gap * gap;
}

/** Pulls parameter k less parameter k − 1 towards the target. */
function pullGap(parameters: Float64Array, k: number, target: number, precision: number, newton?: Newton): number {
  const gap = parameters[k] - parameters[k - 1] - target;
  if (newton) {
    const { size, gradient, hessian } = newton;
    gradient[k] -= precision * gap;
    gradient[k - 1] += precision * gap;
    hessian[k * size + k] += precision;
    hessian[k * size + k - 1] -= precision;
    hessian[(k - 1) * size + k - 1] += precision;
  }
  return precision * gap * gap;
}
