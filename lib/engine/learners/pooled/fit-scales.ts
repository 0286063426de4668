import { fitCurve, type CurveFit, type Problem } from "./fit-curve";
import { priceRule, roundAmountMinor, SCALES, type Curve } from "./model";

/** A scale whose odds against the likeliest fall below this is dropped. */
const LEAST_ODDS = 0.05;
const LEAST_ROUNDED_ODDS = 0.002;

/** The curves that the rows leave plausible, likeliest first. With `rehear`, scales dropped earlier are tried again. */
export function fitScales(problem: Problem, earlier: Curve[], rehear: boolean): CurveFit[] {
  const { ladder, narrow } = problem;
  const thetaOn = (scale: string) => earlier.find((curve) => curve.scale === scale)?.theta;
  const mayRound = narrow && roundAmountMinor(ladder) >= 2 * ladder.stepMinor;
  const scales = SCALES.filter((scale) => thetaOn(scale) || (rehear && (scale !== "rounded" || mayRound)));
  const fits = scales.map((scale) =>
    fitCurve(problem, scale, thetaOn(scale) ?? (scale === "rounded" ? thetaOn("linear") : undefined)),
  );
  fits.sort((a, b) => b.evidence - a.evidence);
  const odds = (fit: CurveFit) => (fit === fits[0] ? 1 : Math.exp(fit.evidence - fits[0].evidence));
  const kept = fits.filter(
    (fit) => odds(fit) > (narrow && fit.curve.scale === "rounded" ? LEAST_ROUNDED_ODDS : LEAST_ODDS),
  );
  const total = kept.reduce((sum, fit) => sum + odds(fit), 0);
  for (const fit of kept) fit.curve.weight = odds(fit) / total;
  return kept;
}

const SAMPLED_CONTEXTS = 100;

const NARROW_SPREAD = 0.08;

/** Whether the curves give the middle half of the customers much the same price, short of an end of the corridor. */
export function isNarrow({ ladder, rows }: Problem, curves: Curve[]): boolean {
  const priceOf = priceRule(curves, ladder);
  const prices = Float64Array.from({ length: SAMPLED_CONTEXTS }, (_, sampled) => {
    const at = Math.floor((sampled * rows.count) / SAMPLED_CONTEXTS) * rows.width;
    return priceOf(rows.contexts.subarray(at, at + rows.width)) ?? 0;
  }).sort();
  const [low, high] = [prices[SAMPLED_CONTEXTS / 4], prices[(3 * SAMPLED_CONTEXTS) / 4]];
  return (
    high - low <= NARROW_SPREAD * high && high > ladder.lowestMinor && low + ladder.stepMinor <= ladder.highestMinor
  );
}
