import { headroomMinor, nextReserveMinor, type Budget } from "@/lib/engine/budget";
import {
  certifiedSaleChance,
  observeBaseline,
  openChangeDetector,
  type Certified,
  type ChangeDetector,
  type Shortfall,
} from "./change-detector";
import type { Drift } from "./context-drift";
import { openLateness, type Lateness } from "./lateness";
import { observeRefusal, observeSale, openSilenceDetector, type SilenceDetector } from "./silence";

/** A stretch of quotes of which none was reported bought in time. `untilMs` is null while it lasts. */
export interface Outage {
  fromMs: number;
  untilMs: number | null;
  offers: number;
}

/** What the health checks know of one revision. Each start begins a new one, so old evidence never stops it. */
export interface Evidence {
  silence: SilenceDetector;
  /** When the current run of unsold offers began. */
  unsoldSinceMs: number;
  outage: Outage | null;
  change: ChangeDetector;
  /** Silence looks like a fall in demand, so a shortfall is only suspected until a purchase shows that reports arrive. */
  suspected: Shortfall | null;
  shortfall: Shortfall | null;
  /** First offers at the baseline. */
  baseline: { count: number; sum: number; squares: number };
  treated: number;
  holdout: number;
  /** The fading share of treated customers who were forced to the baseline. */
  forcedShare: number;
  lowBudget: boolean;
  lateness: Lateness;
  /** The promise's lowest headroom when this revision became answerable for it. Null until then. */
  inheritedLowestMinor: number | null;
  breached: boolean;
  /** Null until the certified log has been read, and for good if it is gone. */
  drift: Drift | null;
}

export function openEvidence(): Evidence {
  return {
    silence: openSilenceDetector(),
    unsoldSinceMs: 0,
    outage: null,
    change: openChangeDetector(),
    suspected: null,
    shortfall: null,
    baseline: { count: 0, sum: 0, squares: 0 },
    treated: 0,
    holdout: 0,
    forcedShare: 0,
    lowBudget: false,
    lateness: openLateness(),
    inheritedLowestMinor: null,
    breached: false,
    drift: null,
  };
}

/** First offers are `baseline` or `admitted`. Any `other` quote counts only when sold, since refusers come back. */
export type OfferKind = "baseline" | "admitted" | "other";

/** Takes the next settled quote. `paidMinor` is null if it was not bought. */
export function observeOffer(
  evidence: Evidence,
  certified: Certified,
  kind: OfferKind,
  paidMinor: number | null,
  atMs: number,
): void {
  const { silence, baseline } = evidence;
  const outage = evidence.outage?.untilMs === null ? evidence.outage : null;
  if (kind === "baseline" && !outage) {
    evidence.suspected ??= observeBaseline(evidence.change, certified, paidMinor ?? 0);
    baseline.count++;
    baseline.sum += paidMinor ?? 0;
    baseline.squares += (paidMinor ?? 0) ** 2;
  }
  if (paidMinor !== null) {
    observeSale(silence, kind === "admitted");
    if (outage) outage.untilMs = atMs;
    evidence.shortfall ??= evidence.suspected;
  } else if (outage) {
    if (kind !== "other") outage.offers++;
  } else if (kind !== "other") {
    if (silence.unsold === 0) evidence.unsoldSinceMs = atMs;
    if (!observeRefusal(silence, kind === "baseline" ? certifiedSaleChance(certified) : null)) return;
    evidence.outage = { fromMs: evidence.unsoldSinceMs, untilMs: null, offers: silence.unsold };
    evidence.change = openChangeDetector(evidence.change.seen);
    evidence.suspected = null;
  }
}

const FORCED_MEMORY = 2_000;

/** Takes newly quoted customers by arm. `forced` of the treated ones were held on the baseline by the gate. */
export function observeAssignments(evidence: Evidence, treated: number, holdout: number, forced: number): void {
  evidence.treated += treated;
  evidence.holdout += holdout;
  if (treated === 0) return;
  evidence.forcedShare += (forced / treated - evidence.forcedShare) * -Math.expm1(-treated / FORCED_MEMORY);
}

/** The share to tell people. `forcedShare` starts from zero, which delays an alert but understates a young launch. */
export function recentForcedShare({ forcedShare, treated }: Evidence): number {
  return treated > 0 ? forcedShare / -Math.expm1(-treated / FORCED_MEMORY) : 0;
}

/** `inheritsOpenQuotes` is true while quotes of an earlier revision have yet to settle on this same budget. */
export function observeBudget(evidence: Evidence, budget: Budget, inheritsOpenQuotes: boolean): void {
  const headroom = headroomMinor(budget);
  const reserveShare = headroom / nextReserveMinor(budget);
  // It takes more to clear than to raise, so that the alert does not flap.
  evidence.lowBudget = evidence.lowBudget
    ? evidence.forcedShare > 0.2 || reserveShare < 0.5
    : evidence.forcedShare > 0.5 || reserveShare < 0.25;
  if (evidence.inheritedLowestMinor === null) {
    if (!inheritsOpenQuotes && headroom >= 0) evidence.inheritedLowestMinor = budget.lowestHeadroomMinor;
  } else if (headroom < 0 || budget.lowestHeadroomMinor < Math.min(0, evidence.inheritedLowestMinor)) {
    evidence.breached = true;
  }
}
