import { dayOf, dayRange } from "@/lib/day-range";
import { DAY_MS, HOUR_MS } from "@/lib/durations";
import { FINE_SLOT_MS, SLOT_MS } from "./watch";

const MOST_STEPS = 100;

export interface Span {
  fromMs: number;
  untilMs: number;
}

export interface TimeAxis {
  stepMs: number;
  /** Where each step begins, and then where the last one ends. */
  edges: number[];
}

/** The start of the day, in a zone, that is `days` after the one that holds `atMs`. */
export function dayStart(atMs: number, timeZone: string, days = 0): number {
  const from = dayOf(Date.parse(dayOf(atMs, timeZone)) + days * DAY_MS, "UTC");
  return dayRange({ from }, timeZone).fromMs as number;
}

/** Divides a span into at most about a hundred steps of whole slots, which fall on the zone's own hours and days. */
export function timeAxis(span: Span, timeZone: string, fineUntilMs: number): TimeAxis {
  const lengthMs = span.untilMs - span.fromMs;
  const fine = span.untilMs <= fineUntilMs ? [FINE_SLOT_MS, 5 * FINE_SLOT_MS] : [];
  const stepMs =
    [...fine, SLOT_MS, HOUR_MS, 3 * HOUR_MS, 6 * HOUR_MS].find((step) => lengthMs <= step * MOST_STEPS) ??
    DAY_MS * Math.ceil(lengthMs / DAY_MS / MOST_STEPS);
  const midnightMs = dayStart(span.fromMs, timeZone);
  const edges = [span.fromMs - ((span.fromMs - midnightMs) % stepMs)];
  while (edges.length === 1 || edges[edges.length - 1] < span.untilMs) {
    // A day is not always 24 hours long.
    const days = (edges.length * stepMs) / DAY_MS;
    edges.push(stepMs < DAY_MS ? edges[0] + edges.length * stepMs : dayStart(midnightMs, timeZone, days));
  }
  return { stepMs, edges };
}

/**
 * Two periods of one length to compare: the span and what came before it, or the span's two halves when the
 * deployment is not that old. Where they can be, they are whole weeks or days, so that like is set against like.
 * A chosen earlier period starts no sooner than the deployment, and both are cut short so that they do not overlap.
 */
export function periodsToCompare(span: Span, startedAtMs: number, slotMs: number, earlierFromMs?: number) {
  const untilMs = span.untilMs - (span.untilMs % slotMs);
  const fromMs = span.fromMs - (span.fromMs % slotMs);
  const chosenMs = earlierFromMs === undefined ? null : Math.max(earlierFromMs, startedAtMs - (startedAtMs % slotMs));
  const wholeMs = untilMs - fromMs;
  const usualMs = fromMs - wholeMs < startedAtMs ? wholeMs / 2 : wholeMs;
  let lengthMs = chosenMs === null ? usualMs : Math.min(wholeMs, (untilMs - chosenMs) / 2);
  lengthMs -=
    lengthMs % ([7 * DAY_MS, DAY_MS].find((unitMs) => lengthMs >= 2 * unitMs || lengthMs === unitMs) ?? slotMs);
  if (!(lengthMs > 0)) return null;
  const earlierMs = chosenMs ?? untilMs - 2 * lengthMs;
  return {
    earlier: { fromMs: earlierMs, untilMs: earlierMs + lengthMs },
    later: { fromMs: untilMs - lengthMs, untilMs },
  };
}
