import { choleskyOrThrow, solve } from "./cholesky";
import { addOuter, dot, identity } from "./matrix";

export function sigmoid(logit: number): number {
  return 1 / (1 + Math.exp(-logit));
}

/**
 * Ridge logistic regression by Newton's method with step halving. `design` holds `width` entries a row, and any
 * intercept is one of them. The ridge must be positive: it keeps the weights finite when the outcomes separate.
 */
export function fitLogistic(
  design: ArrayLike<number>,
  width: number,
  outcomes: ArrayLike<number>,
  ridge = 1,
): Float64Array {
  let weights: Float64Array = new Float64Array(width);
  let accepted = weights;
  let lowestLoss = Infinity;
  for (let round = 0; round < 50; round++) {
    const hessian = identity(width, ridge);
    const gradient = weights.map((weight) => -ridge * weight);
    let loss = (ridge * dot(weights, weights)) / 2;
    for (let row = 0; row < outcomes.length; row++) {
      const logit = dot(weights, design, row * width);
      const chance = sigmoid(logit);
      loss -= Math.log(outcomes[row] ? chance : 1 - chance);
      for (let k = 0; k < width; k++) gradient[k] += (outcomes[row] - chance) * design[row * width + k];
      addOuter(hessian, width, design, row * width, chance * (1 - chance));
    }
    if (loss > lowestLoss) {
      weights = weights.map((weight, k) => (weight + accepted[k]) / 2);
      continue;
    }
    [accepted, lowestLoss] = [weights, loss];
    const change = solve(choleskyOrThrow(hessian, width), gradient);
    weights = weights.map((weight, k) => weight + change[k]);
    if (dot(change, gradient) < 1e-3) return weights;
  }
  return accepted;
}
