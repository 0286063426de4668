import { expect, it } from "vitest";
import { assume } from "@/lib/logs/cells/convention";
import { featureUnits, numberReader } from "@/lib/logs/cells/numbers";

it.each([
  [" €  -   ", 0],
  [" -   € ", 0],
  ["EUR -", 0],
  ["-", NaN],
  ["€", undefined],
  ["- %", undefined],
])("reads %j as %s", (cell, value) => {
  expect(numberReader(assume("."), featureUnits("EUR"))(cell, 1)).toBe(value);
});
