import { DAY_MS } from "@/lib/durations";
import { highestBaselineMinor } from "@/lib/engine/baseline";
import { headroomMinor } from "@/lib/engine/budget";
import { continuesPromise, emptyCounters, type FloorPromise } from "@/lib/engine/counters";
import { floorTerms, type FloorTerms } from "@/lib/engine/reserve";
import type { Terms } from "@/lib/engine/terms";
import { formatDuration } from "@/lib/format";

export type PromiseTerms = Pick<Terms, "certificate" | "baseline" | "beta" | "delta">;

export function floorOf(terms: PromiseTerms): FloorTerms {
  return floorTerms(terms.certificate.lowerBoundMinor, highestBaselineMinor(terms.baseline), terms.beta, terms.delta);
}

/** The promise whose budget these terms would carry on, or null if they open a new one. */
export function carriedPromise(promises: FloorPromise[], terms: PromiseTerms): FloorPromise | null {
  return continuesPromise({ ...emptyCounters(), promises }, terms) ? promises[promises.length - 1] : null;
}

/** How much of its allowances a promise has used up. One budget's surplus does not excuse the other's loss. */
export function shortfallMinor(promise: FloorPromise): number {
  const used = [promise.first, promise.later].map((budget) =>
    Math.max(0, budget.allowanceMinor - headroomMinor(budget)),
  );
  return Math.round(used[0] + used[1]);
}

/** A promise that is carried on is left out, because its own allowance already covers it. */
export function earlierPromises(promises: FloorPromise[], terms: PromiseTerms): FloorPromise[] {
  return carriedPromise(promises, terms) ? promises.slice(0, -1) : promises;
}

export function earlierShortfallMinor(promises: FloorPromise[], terms: PromiseTerms): number {
  return earlierPromises(promises, terms).reduce((sum, promise) => sum + shortfallMinor(promise), 0);
}

/** A day of certified baseline revenue, the unit in which policy limits money whatever the currency. */
export function dailyRevenueMinor(terms: Pick<Terms, "certificate">, offersPerDay: number): number {
  return terms.certificate.lowerBoundMinor * offersPerDay;
}

/** How long the baseline takes to earn the allowance, such as "2.7 hours". */
export function allowanceSpan(terms: Pick<Terms, "certificate" | "allowanceMinor">, offersPerDay: number): string {
  return formatDuration((DAY_MS * terms.allowanceMinor) / dailyRevenueMinor(terms, offersPerDay));
}
