import { COVERAGE_CASES, LOGS, measureCoverage } from "@/test/support/coverage-cases";

console.log(`Of ${LOGS} seeded logs each, at most ${0.025 * LOGS} should have R̲0 above the truth.`);
console.table(
  Object.fromEntries(
    Object.keys(COVERAGE_CASES).map((name) => {
      const { misses, refusals, meanShareOfTruth, methods } = measureCoverage(name);
      const [[method]] = Object.entries(methods).sort(([, left], [, right]) => right - left);
      return [name, { method, misses, refusals, "R̲0 / truth": meanShareOfTruth.toFixed(2) }];
    }),
  ),
);
