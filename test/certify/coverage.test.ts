import { expect, test } from "vitest";
import { COVERAGE_CASES, LOGS, measureCoverage } from "../support/coverage-cases";

test.each(Object.keys(COVERAGE_CASES))("R̲0 is above the truth in at most 50 of 2,000 logs: %s", (name) => {
  const { misses, refusals, meanShareOfTruth, methods } = measureCoverage(name);
  expect(misses).toBeLessThanOrEqual(0.025 * LOGS);
  // A bound of 0, or a refusal, would never miss.
  expect(meanShareOfTruth).toBeGreaterThan(0.2);
  // With weights of 100, some logs have a stratum that never saw its baseline price. Elsewhere a refusal is a false alarm.
  expect(refusals).toBeLessThanOrEqual(name.startsWith("weights") ? LOGS / 4 : 0.002 * LOGS);
  if (name.startsWith("doubly robust")) expect(methods["doubly-robust-betting"]).toBeGreaterThan(LOGS / 2);
});
