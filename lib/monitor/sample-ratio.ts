import gammaln from "@stdlib/math-base-special-gammaln";
import { FALSE_ALARM } from "./false-alarms";

/**
 * Whether the arms' sizes contradict the holdout share. It is a beta-binomial likelihood ratio against the exact
 * binomial, so it is valid at every reading and at any size, and an empty arm fails it within a few hundred customers.
 */
export function hasRatioMismatch(treated: number, holdout: number, holdoutShare: number): boolean {
  if (holdoutShare === 0) return holdout > 0;
  const treatedPrior = (1 - holdoutShare) / holdoutShare;
  const alternative = logBeta(holdout + 1, treated + treatedPrior) - logBeta(1, treatedPrior);
  const expected = holdout * Math.log(holdoutShare) + treated * Math.log1p(-holdoutShare);
  return alternative - expected >= -Math.log(FALSE_ALARM.sampleRatio);
}

function logBeta(first: number, second: number): number {
  return gammaln(first) + gammaln(second) - gammaln(first + second);
}
