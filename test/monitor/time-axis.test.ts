import { expect, test } from "vitest";
import { DAY_MS } from "@/lib/durations";
import { periodsToCompare, timeAxis } from "@/lib/monitor/time-axis";
import { SLOT_MS } from "@/lib/monitor/watch";

const span = (from: string, days: number) => ({ fromMs: Date.parse(from), untilMs: Date.parse(from) + days * DAY_MS });
const iso = (atMs: number) => new Date(atMs).toISOString().slice(5, 16);

test("days follow the zone's midnights across a change of clocks", () => {
  const { edges } = timeAxis(span("2026-03-07T20:00Z", 40), "America/Los_Angeles", 0);
  expect(edges.slice(0, 3).map(iso)).toEqual(["03-07T08:00", "03-08T08:00", "03-09T07:00"]);
});

test("hours follow a zone whose offset is not whole", () => {
  const { edges } = timeAxis(span("2026-03-07T20:00Z", 2), "Asia/Kathmandu", 0);
  expect(edges.slice(0, 2).map(iso)).toEqual(["03-07T19:15", "03-07T20:15"]);
});

test.each([0, 0.01, 1, 24, 400, 4_000])("%d days are covered in about a hundred steps at most", (days) => {
  const wanted = span("2026-03-07T20:00Z", days);
  const { edges } = timeAxis(wanted, "Pacific/Auckland", 0);
  expect(edges.length).toBeLessThanOrEqual(103);
  expect(edges[0]).toBeLessThanOrEqual(wanted.fromMs);
  expect(edges.at(-1)).toBeGreaterThanOrEqual(wanted.untilMs);
});

test("a range is compared with the one before it, or its halves with each other, in whole days or weeks", () => {
  const daysOf = (days: number, ageDays: number, versusMs?: number) => {
    const { earlier, later } = periodsToCompare(
      { fromMs: 0, untilMs: days * DAY_MS },
      -ageDays * DAY_MS,
      SLOT_MS,
      versusMs,
    )!;
    return [earlier.fromMs, earlier.untilMs, later.fromMs, later.untilMs].map((atMs) => atMs / DAY_MS);
  };
  expect(daysOf(7, 100)).toEqual([-7, 0, 0, 7]);
  expect(daysOf(5, 0)).toEqual([1, 3, 3, 5]);
  expect(daysOf(30, 0)).toEqual([2, 16, 16, 30]);
  expect(daysOf(3, 100, -50 * DAY_MS)).toEqual([-50, -47, 0, 3]);
  expect(daysOf(14, 0, 7 * DAY_MS)).toEqual([7, 10, 11, 14]);
  expect(daysOf(14, 0, -3 * DAY_MS)).toEqual([0, 7, 7, 14]);
  expect(periodsToCompare({ fromMs: 0, untilMs: DAY_MS }, 0, SLOT_MS, 2 * DAY_MS)).toBeNull();
  expect(periodsToCompare({ fromMs: 0, untilMs: SLOT_MS }, 0, SLOT_MS)).toBeNull();
});
