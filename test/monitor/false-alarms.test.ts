import { expect, test } from "vitest";
import { FALSE_ALARM } from "@/lib/monitor/false-alarms";
import { measureLift } from "@/lib/monitor/lift";
import { hasRatioMismatch } from "@/lib/monitor/sample-ratio";
import { seededRandom } from "@/lib/numeric/random";
import { measured, monitoredMarket, withNoLift } from "../support/monitored-market";

const often = { holdoutShare: 0.05, baseline: { priceMinor: 3000, chance: 0.84 } };
const rarely = { holdoutShare: 0.02, baseline: { priceMinor: 5900, chance: 0.03 } };
const RUNS = 1_000;
const CUSTOMERS = process.env.MEASURE ? 20_000 : 3_000;

test("the checks' shares of the false-alarm budget add up to under 5%", () => {
  expect(Object.values(FALSE_ALARM).reduce((sum, share) => sum + share)).toBeLessThan(0.05);
});

test.each([
  ["84% buying", withNoLift(often, 0.6)],
  ["84% buying, refusers return", withNoLift({ ...often, refuserReturns: 0.7 }, 0.6)],
  ["3% buying, 2% holdout, refusers return", withNoLift({ ...rarely, refuserReturns: 0.5 }, 0.05)],
  ["buyers and refusers return", withNoLift({ ...often, refuserReturns: 0.5, buyerReturns: 0.3 }, 0.6)],
])("with no true lift and R̲0 exactly true, a verdict or an alarm comes in under 5% of runs: %s", (name, scenario) => {
  const random = seededRandom(name);
  let [verdicts, alarms] = [0, 0];
  for (let run = 0; run < RUNS; run++) {
    const { cohort, evidence, admit } = monitoredMarket(scenario, random);
    const seen = new Set<string | undefined>();
    // The interval moves with the logarithm of the count, so readings this close miss next to nothing.
    for (let customers = 0, step = 20; customers < CUSTOMERS; customers += step, step = Math.max(20, customers >> 3)) {
      admit(step);
      seen.add(measureLift([cohort])?.verdict);
      if (hasRatioMismatch(evidence.treated, evidence.holdout, scenario.holdoutShare)) seen.add("ratio");
    }
    if (seen.has("better") || seen.has("worse")) verdicts++;
    if (seen.has("worse") || seen.has("ratio") || evidence.outage || evidence.shortfall) alarms++;
  }
  measured(name, { verdicts, alarms, runs: RUNS });
  expect(verdicts / RUNS).toBeLessThanOrEqual(0.05);
  expect(alarms / RUNS).toBeLessThanOrEqual(0.05 - FALSE_ALARM.contextDrift);
});
