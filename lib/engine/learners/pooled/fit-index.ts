import { cholesky, solve, type Cholesky } from "@/lib/numeric/cholesky";
import { dot, weightedGram } from "@/lib/numeric/matrix";
import { curveLoss, descend, emptyNewton, scoreCurve, type ShapeFit } from "./fit-shape";
import { CELLS, centred, fillIncrements, placeOf, tallyRows, type Sample, type Tally } from "./grid";
import {
  emptyValues,
  evaluateCurve,
  FIRST_SPLINE,
  LEVEL,
  PARAMETERS,
  risePenalty,
  SPLINES,
  type CurveValues,
  type Newton,
} from "./shape";

/** θ with the rows' increments under it. */
export interface Index {
  theta: Float64Array;
  increments: Float64Array;
  tally: Tally;
}

export interface JointFit extends Index {
  parameters: Float64Array;
  /** The information in the curve's parameters followed by θ's, from its second entry. */
  factor: Cholesky | null;
  /** How far the log posterior rose. */
  gain: number;
}

const MOST_STEPS = 12;
/** A pass over the rows is dear, so a step that promises less than this is not taken. */
const LEAST_GAIN = 0.1;

/** Fits θ and one curve together, by Gauss–Newton with step halving. `ridge` is θ's prior precision. */
export function fitIndex(sample: Sample, start: Index, fit: ShapeFit, ridge: number): JointFit {
  const { shape } = fit;
  const newton = emptyNewton(PARAMETERS + sample.rows.width - 1);
  const values = emptyValues();
  const lossOf = (parameters: Float64Array, { theta, tally }: Index) =>
    curveLoss(shape, tally, parameters, evaluateCurve(shape, parameters, values)) + ridgePenalty(theta, ridge);

  let index = start;
  let point = Float64Array.from([...fit.parameters, ...start.theta.subarray(1)]);
  const firstLoss = lossOf(point, index);
  let loss = firstLoss;
  for (let round = 0; ; round++) {
    scoreCurve(shape, index.tally, point, values, newton);
    scoreTheta(sample, index, values, ridge, newton);
    const factor = cholesky(newton.hessian, newton.size);
    const result = { ...index, parameters: point.slice(0, PARAMETERS), factor, gain: firstLoss - loss };
    risePenalty(point, newton);
    const constrained = cholesky(newton.hessian, newton.size, true);
    if (!constrained || round === MOST_STEPS) return result;
    const change = solve(constrained, newton.gradient);
    if (dot(change, newton.gradient) < 2 * LEAST_GAIN) return result;

    const increments = new Float64Array(sample.rows.count);
    const better = descend(point, change, loss, (tried) => {
      const theta = centred(tried.slice(PARAMETERS - 1), sample.mean);
      fillIncrements(sample, theta, increments);
      index = { theta, increments, tally: tallyRows(sample.rows, increments, start.tally) };
      return lossOf(tried, index);
    });
    if (!better) return result;
    const gain = loss - better.loss;
    ({ point, loss } = better);
    if (gain < 5 * LEAST_GAIN)
      return { ...index, parameters: point.slice(0, PARAMETERS), factor, gain: firstLoss - loss };
  }
}

export function ridgePenalty(theta: Float64Array, ridge: number): number {
  return (ridge * (dot(theta, theta) - theta[0] ** 2)) / 2;
}

/** Adds θ's gradient and information. Within a cell every row has the same weight, so most sums are taken by cell. */
function scoreTheta(sample: Sample, index: Index, values: CurveValues, ridge: number, newton: Newton): void {
  const { count, width, contexts, bought } = sample.rows;
  const { mean } = sample;
  const { size, gradient, hessian } = newton;
  const { chance } = values;
  const { spacing } = index.tally;
  const slopes = Float64Array.from({ length: CELLS }, (_, cell) => (chance[cell] - chance[cell + 1]) / spacing);
  const weights = slopes.map((slope, cell) => {
    const middle = (chance[cell] + chance[cell + 1]) / 2;
    return slope / (middle * (1 - middle));
  });

  const sums = new Float64Array(2 * CELLS * width);
  const rowWeights = new Float64Array(count);
  for (let row = 0, at = 0; row < count; row++, at += width) {
    const cell = placeOf(index.tally, index.increments[row]) | 0;
    const to = (2 * cell + bought[row]) * width;
    for (let k = 0; k < width; k++) sums[to + k] += contexts[at + k];
    rowWeights[row] = weights[cell] * slopes[cell];
  }
  const squares = weightedGram(contexts, width, rowWeights);

  for (let cell = 0; cell < CELLS; cell++) {
    const [refused, sold] = [2 * cell * width, (2 * cell + 1) * width];
    if (sums[refused] + sums[sold] === 0) continue;
    const saleScore = Math.log(chance[cell] / chance[cell + 1]) / spacing;
    const refusalScore = Math.log((1 - chance[cell]) / (1 - chance[cell + 1])) / spacing;
    for (let k = 1; k < width; k++) {
      const refusals = sums[refused + k] - sums[refused] * mean[k];
      const sales = sums[sold + k] - sums[sold] * mean[k];
      const at = (PARAMETERS + k - 1) * size;
      gradient[PARAMETERS + k - 1] += sales * saleScore + refusals * refusalScore;
      const cross = (weights[cell] * (sales + refusals)) / 2;
      for (let node = cell; node <= cell + 1; node++) {
        for (let j = 0; j < 3; j++) {
          hessian[at + FIRST_SPLINE[node] + j] += cross * values.bySpline[node] * SPLINES[3 * node + j];
        }
        hessian[at + LEVEL] += cross * values.byLevel[node];
      }
    }
  }
  for (let k = 1; k < width; k++) {
    const at = (PARAMETERS + k - 1) * size + PARAMETERS - 1;
    for (let j = 1; j <= k; j++) {
      const offCentre = mean[k] * squares[j * width] + mean[j] * squares[k * width] - mean[k] * mean[j] * squares[0];
      // The margin keeps the matrix definite when a context all but fixes the increment, as under a rigid pricing rule.
      hessian[at + j] += (squares[k * width + j] - offCentre) * 1.001;
    }
    gradient[PARAMETERS + k - 1] -= ridge * index.theta[k];
    hessian[at + k] += ridge;
  }
}
