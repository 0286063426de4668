import { expect, it } from "vitest";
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
