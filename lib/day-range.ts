import { formatInTimeZone, getTimezoneOffset } from "date-fns-tz";
import { z } from "zod";
import { DAY_MS } from "./durations";
import { parseInput } from "./parse-input";
import { Refusal } from "./refusal";

export const daySchema = z.iso.date("Give a day as YYYY-MM-DD");
export const timeZoneSchema = z.string().refine(isTimeZone, "Not a time zone, such as Europe/Paris");
const rangeSchema = z.object({ from: daySchema.optional(), until: daySchema.optional(), timeZone: timeZoneSchema });

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat("en", { timeZone }));
  } catch {
    return false;
  }
}

/** The day, as YYYY-MM-DD, that a moment falls on in a zone. */
export function dayOf(atMs: number, timeZone: string): string {
  return formatInTimeZone(atMs, timeZone, "yyyy-MM-dd");
}

/** Where clocks change at midnight it comes twice or never, so the offsets from either side are both tried. */
function startOfDay(utcMidnightMs: number, timeZone: string): number {
  const day = dayOf(utcMidnightMs, "UTC");
  const starts = [-2, 2].map((days) => utcMidnightMs - getTimezoneOffset(timeZone, utcMidnightMs + days * DAY_MS));
  return Math.min(...starts.filter((atMs) => dayOf(atMs, timeZone) >= day), Math.max(...starts));
}

/** Days in a zone as `fromMs <= t < untilMs`, with all of the last day included. A blank day leaves that end open. */
export function dayRange(
  days: { from?: string; until?: string },
  timeZone: string,
): { fromMs: number | undefined; untilMs: number | undefined } {
  const { from, until } = parseInput(rangeSchema, {
    from: days.from || undefined,
    until: days.until || undefined,
    timeZone,
  });
  if (from && until && until < from) throw new Refusal("invalid", "The last day is before the first", "until");
  return {
    fromMs: from ? startOfDay(Date.parse(from), timeZone) : undefined,
    untilMs: until ? startOfDay(Date.parse(until) + DAY_MS, timeZone) : undefined,
  };
}
