import { z } from "zod";
import { highestBaselineMinor } from "@/lib/engine/baseline";
import { describeModel, fitModel, type Model } from "@/lib/engine/learners/model";
import { floorTerms, leastAllowanceMinor, suggestedAllowanceMinor } from "@/lib/engine/reserve";
import { bisect } from "@/lib/numeric/bisect";
import { seededRandom } from "@/lib/numeric/random";
import { gateInBulk, type Period } from "./gate-in-bulk";
import { fittedWorld, profileLearner, unknownProfile, type LoggedOffers } from "./learner-profile";
import { meanOf } from "./measure-run";
import { quotesPerWindow, type WhatIfTerms } from "./what-if-terms";

/** The first days of a launch at full ramp, on the demand fitted to its log. */
export const whatIfSchema = z.object({
  days: z.number(),
  quotes: z.number(),
  forcedShare: z.number(),
  randomizedShare: z.number(),
  /** Revenue over the baseline's, less 1, if demand is below, at or above its estimate. Null with no fitted demand. */
  lift: z.object({ low: z.number(), middle: z.number(), high: z.number() }).nullable(),
  /** When the gate forces its last baseline play, in the median run. Null if it is still forcing on the last day. */
  rampUpDays: z.number().nullable(),
  /** When too many quotes are forced: the allowance that would do at this β, and the β that would at this allowance. */
  remedy: z.object({ allowanceMinor: z.number(), beta: z.number().nullable() }).nullable(),
  daily: z.array(z.object({ day: z.number(), forcedShare: z.number(), randomizedShare: z.number() })),
});
export type WhatIf = z.infer<typeof whatIfSchema>;

export interface WhatIfInput {
  terms: WhatIfTerms;
  offersPerDay: number;
  forcedShareLimit?: number;
}

export const ADVISED_FORCED_SHARE = 0.05;

const DAYS = 30;
/** In standard errors. With these shares of the runs, they are the three-point Gauss rule for a normal error. */
const TILTS = [-Math.sqrt(3), 0, Math.sqrt(3)];
const RUNS_BY_TILT = [4, 16, 4];
const HIGHEST_BETA = 0.5;

/** Deterministic. The learner runs through the real `step`; the gate, which is blind to context, runs in bulk. */
export function whatIf(
  offers: LoggedOffers,
  model: Model,
  { terms, offersPerDay, forcedShareLimit = ADVISED_FORCED_SHARE }: WhatIfInput,
): WhatIf {
  const { ladder, certificate, delta, holdoutShare } = terms;
  const log = offers.rows;
  const quotes = Math.max(DAYS, Math.round(offersPerDay * DAYS));
  const delay = Math.round(quotesPerWindow(terms, offersPerDay));
  const fitted = model.kind === "pooled" ? model : fitModel({ learner: { kind: "pooled" }, ladder, log });
  const isFitted = describeModel(fitted, ladder) !== null;
  const profiles = TILTS.map((tilt) =>
    isFitted
      ? profileLearner(fittedWorld(offers, terms, fitted, tilt), log, terms, model, delay)
      : unknownProfile(terms),
  );

  const highestMinor = highestBaselineMinor(terms.baseline);
  const logged = baselineSales(offers);
  // The certificate outranks the fitted curve on what the baseline earns.
  const baselineMinor = Math.max(certificate.lowerBoundMinor, isFitted ? profiles[1].baselineMinor : logged.meanMinor);
  const traffic = {
    quotes,
    delay,
    holdoutShare,
    baselineMinor,
    saleMinor: logged.saleMinor || highestMinor,
    periods: DAYS,
  };
  const floorAt = (beta: number) => floorTerms(certificate.lowerBoundMinor, highestMinor, beta, delta);
  const simulate = (beta: number, allowanceMinor: number) =>
    profiles.map((profile, tilt) =>
      Array.from({ length: RUNS_BY_TILT[tilt] }, (_, run) =>
        gateInBulk(floorAt(beta), allowanceMinor, traffic, profile, seededRandom(`what-if ${tilt} ${run}`)),
      ),
    );
  const isTooForced = (beta: number, allowanceMinor: number) =>
    shareOf(periodsOf(simulate(beta, allowanceMinor).flat()), "forced") > forcedShareLimit;

  const byTilt = simulate(terms.beta, terms.allowanceMinor);
  const runs = byTilt.flat();
  const forcedShare = shareOf(periodsOf(runs), "forced");
  const [low, middle, high] = byTilt.map((some) => shareOf(periodsOf(some), "gain")).sort((a, b) => a - b);
  const lastForcedDay = (DAYS * runs.map((run) => run.lastForced).sort((a, b) => a - b)[runs.length / 2]) / quotes;

  const remedy = () => {
    const floor = floorAt(terms.beta);
    let enoughMinor = Math.max(suggestedAllowanceMinor(floor, delay), leastAllowanceMinor(floor));
    for (let doubled = 0; doubled < 40 && isTooForced(terms.beta, enoughMinor); doubled++) enoughMinor *= 2;
    return {
      allowanceMinor: enoughMinor,
      beta: leastBeta(terms.beta, (beta) => isTooForced(beta, terms.allowanceMinor)),
    };
  };
  return {
    days: DAYS,
    quotes,
    forcedShare,
    randomizedShare: shareOf(periodsOf(runs), "draws"),
    lift: isFitted ? { low, middle, high } : null,
    rampUpDays: lastForcedDay > DAYS - 1 ? null : lastForcedDay,
    remedy: forcedShare > forcedShareLimit ? remedy() : null,
    daily: Array.from({ length: DAYS }, (_, day) => {
      const periods = runs.map((run) => run.periods[day]);
      return { day: day + 1, forcedShare: shareOf(periods, "forced"), randomizedShare: shareOf(periods, "draws") };
    }),
  };
}

/** In whole percent, and checked as rounded, so that the β named is one that passes. */
function leastBeta(from: number, isTooForced: (beta: number) => boolean): number | null {
  if (from >= HIGHEST_BETA || isTooForced(HIGHEST_BETA)) return null;
  let percent = Math.floor(100 * bisect(from, HIGHEST_BETA, isTooForced, 6)) + 1;
  while (isTooForced(percent / 100)) percent++;
  return percent / 100;
}

function periodsOf(runs: { periods: Period[] }[]): Period[] {
  return runs.flatMap((run) => run.periods);
}

function shareOf(periods: Period[], field: "forced" | "draws" | "gain"): number {
  return meanOf(periods, (period) => period[field]) / (meanOf(periods, (period) => period.quotes) || 1);
}

/** Over rows at their baseline price: the mean revenue, and the size of sale that gives it its variance. */
function baselineSales({ rows, baselineMinor }: LoggedOffers) {
  let [count, sum, squares] = [0, 0, 0];
  for (let row = 0; row < rows.count; row++) {
    if (rows.priceMinor[row] !== baselineMinor[row]) continue;
    count++;
    sum += rows.bought[row] * baselineMinor[row];
    squares += rows.bought[row] * baselineMinor[row] ** 2;
  }
  return { meanMinor: sum / Math.max(1, count), saleMinor: sum > 0 ? squares / sum : 0 };
}
