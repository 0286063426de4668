import fc from "fast-check";
import { expect, test } from "vitest";
import { dayOf, dayRange } from "@/lib/day-range";

const oneDay = (day, zone) => dayRange({ from: day, until: day }, zone);
const iso = ({ fromMs, untilMs }) => [fromMs, untilMs].map((ms) => new Date(ms).toISOString().slice(0, 16));

test.each([
  ["Pacific/Auckland", "2026-01-15", "2026-01-14T11:00", "2026-01-15T11:00"],
  ["America/Los_Angeles", "2026-01-15", "2026-01-15T08:00", "2026-01-16T08:00"],
  ["America/Los_Angeles", "2026-03-08", "2026-03-08T08:00", "2026-03-09T07:00"],
  ["America/Havana", "2024-03-10", "2024-03-10T05:00", "2024-03-11T04:00"],
  ["America/Havana", "2024-11-03", "2024-11-03T04:00", "2024-11-04T05:00"],
])("in %s, %s runs from %s until %s", (zone, day, from, until) => {
  expect(iso(oneDay(day, zone))).toEqual([from, until]);
});

test("a day holds exactly the moments that the zone's calendar puts in it", () => {
  const zones = [
    "Pacific/Auckland",
    "America/Los_Angeles",
    "America/Santiago",
    "Asia/Beirut",
    "Australia/Lord_Howe",
    "Asia/Kathmandu",
  ];
  const moment = fc.integer({ min: Date.UTC(2023, 0), max: Date.UTC(2027, 0) });
  const property = fc.property(fc.constantFrom(...zones), moment, (timeZone, atMs) => {
    const calendar = new Intl.DateTimeFormat("sv", { timeZone });
    const day = dayOf(atMs, timeZone);
    const { fromMs, untilMs } = oneDay(day, timeZone);
    const inDay = [fromMs - 1, fromMs, atMs, untilMs - 1, untilMs].map((ms) => calendar.format(ms) === day);
    expect(inDay).toEqual([false, true, true, true, false]);
  });
  fc.assert(property, { seed: 1, numRuns: 1_000 });
});

test("blank ends stay open, and a wrong day, order or zone is named", () => {
  expect(dayRange({ from: "" }, "UTC")).toEqual({ fromMs: undefined, untilMs: undefined });
  expect(() => dayRange({ from: "2026-02-30" }, "UTC")).toThrow("from: Give a day");
  expect(() => dayRange({ from: "2026-02-02", until: "2026-02-01" }, "UTC")).toThrow("before the first");
  expect(() => dayRange({}, "Mars/Olympus")).toThrow("Not a time zone");
});
