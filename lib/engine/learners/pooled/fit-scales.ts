import { fitCurve, type CurveFit, type Problem } from "./fit-curve";
import { priceRule, roundAmountMinor, SCALES, type Curve, type PooledModel, type Scale } from "./model";

/** A scale whose odds against the likeliest fall below this is dropped. */
const LEAST_ODDS = 0.05;
/** While prices are narrow, `rounded` is what makes the learner try others, so it takes more to rule it out. */
const LEAST_ROUNDED_ODDS = 0.0001;

type Scales = Pick<PooledModel, "curves" | "dropped">;

export interface FittedScales extends Scales {
  narrow: boolean;
  likeliest: CurveFit;
}

/** The curves that the rows leave plausible, likeliest first. With `rehear`, scales dropped earlier are tried again. */
export function fitScales(problem: Problem, earlier: Scales, rehear: boolean): FittedScales {
  const { ladder, narrow } = problem;
  const thetaOn = (scale: Scale) =>
    [...earlier.curves, ...earlier.dropped].find((curve) => curve.scale === scale)?.theta;
  const mayRound = narrow && roundAmountMinor(ladder) >= 2 * ladder.stepMinor;
  const isHeard = (scale: Scale) =>
    earlier.curves.some((curve) => curve.scale === scale) || (rehear && (scale !== "rounded" || mayRound));
  const fits = SCALES.filter(isHeard)
    .map((scale) => fitCurve(problem, scale, thetaOn(scale) ?? (scale === "rounded" ? thetaOn("linear") : undefined)))
    .sort((a, b) => b.evidence - a.evidence);

  const odds = (fit: CurveFit) => (fit === fits[0] ? 1 : Math.exp(fit.evidence - fits[0].evidence));
  const kept = fits.filter((fit) => {
    if (narrow && fit.curve.scale === "rounded") return odds(fit) > LEAST_ROUNDED_ODDS;
    // While rounding is likeliest, a smooth curve would only spend quotes between the round amounts.
    return odds(fit) > LEAST_ODDS && !(narrow && fits[0].curve.scale === "rounded");
  });
  const total = kept.reduce((sum, fit) => sum + odds(fit), 0);
  const curves = kept.map((fit) => ({ ...fit.curve, weight: odds(fit) / total }));
  const dropped = [
    ...fits.filter((fit) => !kept.includes(fit)).map((fit) => fit.curve),
    ...earlier.dropped.filter(({ scale }) => !isHeard(scale)),
  ];
  const scales = { curves, dropped: dropped.map(({ scale, theta }) => ({ scale, theta })) };
  const isNowNarrow = isNarrow(problem, curves);
  if (isNowNarrow && !narrow) return fitScales({ ...problem, narrow: true }, scales, true);
  return { ...scales, narrow: isNowNarrow, likeliest: fits[0] };
}

const SAMPLED_CONTEXTS = 100;

const NARROW_SPREAD = 0.08;

/** Whether the curves give the middle half of the customers much the same price, short of an end of the corridor. */
function isNarrow({ ladder, rows }: Problem, curves: Curve[]): boolean {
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
