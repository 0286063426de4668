import normalQuantile from "@stdlib/stats-base-dists-normal-quantile";
import { coverMinor, nextReserveMinor, openBudget } from "@/lib/engine/budget";
import type { FloorTerms } from "@/lib/engine/reserve";
import type { Random } from "@/lib/numeric/random";
import type { Profile } from "./learner-profile";

export interface Traffic {
  quotes: number;
  /** Quotes in one window. Every outcome is taken to arrive as its window closes, which is the worst case. */
  delay: number;
  holdoutShare: number;
  /** What the baseline earns an offer, and the size of one sale. */
  baselineMinor: number;
  saleMinor: number;
  /** The quotes are reported in this many equal periods. */
  periods: number;
}

export interface Period {
  quotes: number;
  forced: number;
  draws: number;
  /** Expected revenue above the baseline's, in offers' worth of it. */
  gain: number;
}

/** Blocks are this small a part of the quotes so far, so the cost grows with the logarithm of the traffic. */
const BLOCK_SHARE = 1 / 300;

/** The engine's budget and reserve, stepped through blocks of quotes. The first 300 blocks are single quotes. */
export function gateInBulk(
  floor: FloorTerms,
  allowanceMinor: number,
  traffic: Traffic,
  profile: Profile,
  random: Random,
) {
  const { quotes, delay, baselineMinor, saleMinor } = traffic;
  const budget = openBudget(floor, allowanceMinor);
  const periods: Period[] = Array.from({ length: traffic.periods }, () => ({
    quotes: 0,
    forced: 0,
    draws: 0,
    gain: 0,
  }));
  const open: { closesAt: number; size: number; admitted: number; revenueMinor: number }[] = [];
  let [oldest, lastForced] = [0, 0];

  for (let served = 0; served < quotes;) {
    const size = Math.min(quotes - served, Math.max(1, Math.floor(served * BLOCK_SHARE)));
    const treated = size - binomial(size, traffic.holdoutShare, random);
    const room = Math.floor((coverMinor(budget) - nextReserveMinor(budget)) / floor.floorMinor) + 1;
    // In a block longer than the window, the same room is used again as each window closes.
    const admitted = Math.max(0, Math.min(treated, Math.floor(room * Math.max(1, size / (delay + 1)))));
    const stretch = Math.min(profile.stretches.length - 1, Math.floor(budget.admitted / profile.quotesPerStretch));
    const { drawShare, drawnRevenue, chosenRevenue } = profile.stretches[stretch];
    const gain = admitted * (drawShare * drawnRevenue + (1 - drawShare) * chosenRevenue - 1);
    const meanMinor = baselineMinor * (1 + gain / size);
    const paidMinor = Math.max(saleMinor, meanMinor);

    const period = periods[Math.floor((served / quotes) * periods.length)];
    period.quotes += size;
    period.forced += treated - admitted;
    period.draws += admitted * drawShare;
    period.gain += gain;
    served += size;
    if (admitted < treated) lastForced = served;
    budget.admitted += admitted;
    budget.openAdmitted += admitted;
    const revenueMinor = paidMinor * binomial(size, meanMinor / paidMinor, random);
    open.push({ closesAt: served + delay - size / 2, size, admitted, revenueMinor });

    for (; oldest < open.length && open[oldest].closesAt <= served; oldest++) {
      budget.settled += open[oldest].size;
      budget.settledRevenueMinor += open[oldest].revenueMinor;
      budget.openAdmitted -= open[oldest].admitted;
    }
  }
  return { periods, lastForced };
}

/** Exact for a few trials, and by the normal approximation for many. */
function binomial(trials: number, chance: number, random: Random): number {
  let successes = 0;
  if (trials <= 20) {
    for (let trial = 0; trial < trials; trial++) if (random() < chance) successes++;
    return successes;
  }
  const spread = Math.sqrt(trials * chance * (1 - chance));
  successes = Math.floor(trials * chance + spread * normalQuantile(Math.max(1e-9, random()), 0, 1) + random());
  return Math.max(0, Math.min(trials, successes));
}
