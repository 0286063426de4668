import { expect, it } from "vitest";
import { assume } from "@/lib/logs/cells/convention";
import { readTime } from "@/lib/logs/cells/times";
import { readContent } from "../support/log-files";

async function newest(days: string[], file = {}) {
  const content = `price;bought;day\n${days.map((day) => `30;0;${day}\n`).join("")}`;
  return (await readContent(content, { timeColumn: "day", file })).newestOfferMs;
}

it.each([
  [["26-10-01", "26-10-20"], "could have the year first or last"],
  [["25/12/01 09:00", "26/01/01 09:00"], "could have the year first or last"],
  [["26/10/01"], "could have the year first or last"],
  [["13/01/2026", "01/13/2026", "03/04/2026"], "mixes day-first and month-first"],
])("refuses the dates %j", async (days, message) => {
  await expect(newest(days)).rejects.toThrow(message);
});

it.each([
  [["19/10/26", "20/10/26"], {}],
  [["10/01/26", "10/20/26"], {}],
  [["20-Oct-26"], {}],
  [["20/10/26"], { dateOrder: "day-first" }],
])("reads the year last in %j with %j", async (days, file) => {
  expect(await newest(days, file)).toBe(Date.UTC(2026, 9, 20));
});

it.each([
  "Sat, 31 Jan 2026 13:00:00 GMT",
  "Sat Jan 31 2026 14:00:00 GMT+0100 (Central European Standard Time)",
  "2026-01-31 14:00:00 GMT+1",
  "2026-01-31 18:30:00 GMT+5:30",
  "2026-01-31 01:00 p.m.",
  "Saturday, January 31, 2026 at 1:00 PM",
  "20260131T130000Z",
  "20260131T140000+0100",
  "20260131130000",
  20260131130000,
])("reads the time %j", (cell) => {
  expect(readTime(cell, 1, assume("day-first"))).toBe(Date.UTC(2026, 0, 31, 13));
});

it.each(["2026-01-31 14:00 (CET)", "20260231130000", "20260131250000"])("guesses no time from %j", (cell) => {
  expect(readTime(cell, 1, assume("day-first"))).toBeUndefined();
});
