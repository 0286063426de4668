import { expect, test } from "vitest";
import { exampleMarket } from "@/lib/simulate/example-markets";
import { forecastAndLift } from "../support/what-if";

test("the range of lift holds what the true market gives in most launches, and still tells gain from none", () => {
  const runs = ["corridor", "two-crowds", "three-crowds"].flatMap((name) =>
    ["a", "b"].map((seed) => forecastAndLift(exampleMarket(name), 10_000, seed)),
  );
  expect(runs.filter(({ low, lift, high }) => low <= lift && lift <= high).length).toBeGreaterThanOrEqual(5);
  for (const { low } of runs) expect(low).toBeGreaterThan(0);
});
