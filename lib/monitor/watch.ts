import { HOUR_MS, MINUTE_MS } from "@/lib/durations";
import { highestBaselineMinor } from "@/lib/engine/baseline";
import type { EventOf } from "@/lib/engine/events";
import { openArrivals, type Arrivals } from "./arrivals";
import type { Certified } from "./change-detector";
import { openEvidence, type Evidence } from "./evidence";
import { openLateness } from "./lateness";

/** Every time zone's midnight falls on a quarter hour, so any zone's days are made of whole slots. */
export const SLOT_MS = 900_000;
/** A new deployment is watched closely, so its first hours are kept by the minute. */
export const FINE_SLOT_MS = MINUTE_MS;
const FINE_SPAN_MS = 6 * HOUR_MS;

/** What the rollups need of a revision's terms. */
export interface WatchedRevision extends Certified {
  seq: number;
  atMs: number;
  holdoutShare: number;
  highestPriceMinor: number;
  liftPeriodMs: number;
  windowMs: number;
}

/** How far a stream has been followed, and what has been seen in it. */
export interface Watch {
  /** Events below this seq are in the rollups. */
  followed: number;
  /** Late purchases and refunds below this seq are in the settled figures. */
  amended: number;
  /** The seq and the time of the last quote in the settled figures. */
  settledThrough: number;
  settledAtMs: number;
  fineUntilMs: number;
  revisions: WatchedRevision[];
  exclusions: { fromMs: number; untilMs: number }[];
  isStopped: boolean;
  arrivals: Arrivals;
  evidence: Evidence;
}

export function openWatch(): Watch {
  return {
    followed: 0,
    amended: 0,
    settledThrough: -1,
    settledAtMs: 0,
    fineUntilMs: 0,
    revisions: [],
    exclusions: [],
    isStopped: false,
    arrivals: openArrivals(0),
    evidence: openEvidence(),
  };
}

export function watchChange(watch: Watch, event: EventOf<"started" | "stopped" | "excluded">): void {
  if (event.type === "stopped") {
    watch.isStopped = true;
    return;
  }
  if (event.type === "excluded") {
    watch.exclusions.push({ fromMs: event.fromMs, untilMs: event.untilMs });
    watch.evidence.lateness = openLateness();
    return;
  }
  const { seq, atMs, terms } = event;
  if (watch.revisions.length === 0) watch.fineUntilMs = atMs - (atMs % SLOT_MS) + FINE_SPAN_MS;
  const baselineMinor = highestBaselineMinor(terms.baseline);
  watch.revisions.push({
    seq,
    atMs,
    lowerBoundMinor: terms.certificate.lowerBoundMinor,
    highestBaselineMinor: baselineMinor,
    highestPriceMinor: Math.max(baselineMinor, terms.ladder.highestMinor),
    holdoutShare: terms.holdoutShare,
    liftPeriodMs: terms.liftPeriodMs,
    windowMs: terms.windowMs,
  });
  watch.arrivals = openArrivals(atMs);
  // Only a resumption is excused the quotes before it. A launch that takes over from a running one answers for them.
  const inheritedLowestMinor = watch.isStopped ? null : watch.evidence.inheritedLowestMinor;
  watch.evidence = { ...openEvidence(), inheritedLowestMinor };
  watch.isStopped = false;
}

export function latestRevision(watch: Watch): WatchedRevision {
  return watch.revisions[watch.revisions.length - 1];
}

export function isExcluded(watch: Watch, atMs: number): boolean {
  return watch.exclusions.some(({ fromMs, untilMs }) => fromMs <= atMs && atMs < untilMs);
}
