import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { measureLift, type Cohort } from "@/lib/monitor/lift";
import { seededRandom } from "@/lib/numeric/random";
import { marketSchema } from "@/lib/simulate/market";
import { marketWorld } from "@/lib/simulate/market-world";
import { runDeployment } from "@/lib/simulate/run-deployment";
import { buys, generateLog } from "@/lib/simulate/world";
import { measured, median } from "../support/monitored-market";

const RUNS = process.env.MEASURE ? 40 : 10;

test("on `textbook`, with the real learner and a 5% holdout, lift excludes zero within 20,000 customers in 80% of runs", () => {
  const markets = JSON.parse(readFileSync("../shared/markets.json", "utf8"));
  const world = marketWorld(marketSchema.parse(markets.find(({ name }) => name === "textbook")));
  const customersNeeded = Array.from({ length: RUNS }, (_, run) => {
    const random = seededRandom(`power ${run}`);
    const cohort: Cohort = {
      holdoutShare: 0.05,
      lowerBoundMinor: 2490,
      highestBaselineMinor: world.highestBaselineMinor,
      highestPriceMinor: world.ladder.highestMinor,
      mostPurchases: 1,
      treated: { customers: 0, revenueMinor: 0, squares: 0 },
      holdout: { customers: 0, revenueMinor: 0, squares: 0 },
    };
    let [customers, decidedAt] = [0, Infinity];
    const count = (arm, paidMinor) => {
      arm.customers++;
      arm.revenueMinor += paidMinor;
      arm.squares += paidMinor ** 2;
      if (++customers % 100 === 0 && customers < decidedAt && measureLift([cohort])?.verdict === "better")
        decidedAt = customers;
    };
    const log = generateLog(world, 20_000, 0.05, random);
    runDeployment(
      world,
      { seed: `power ${run}`, learner: { kind: "pooled" }, rounds: 19_000, log },
      (_, priceMinor, __, bought) => {
        while (random() < cohort.holdoutShare) {
          const visitor = world.visit(random, 0);
          count(cohort.holdout, buys(visitor, visitor.baselineMinor) ? visitor.baselineMinor : 0);
        }
        count(cohort.treated, bought ? priceMinor : 0);
      },
    );
    return decidedAt;
  });
  const decided = customersNeeded.filter((customers) => customers <= 20_000).length;
  measured("textbook", { decided, runs: RUNS, median: median(customersNeeded), most: Math.max(...customersNeeded) });
  expect(decided / RUNS).toBeGreaterThanOrEqual(0.8);
});
