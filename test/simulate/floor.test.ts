import { describe, expect, test } from "vitest";
import { emptyRows } from "@/lib/engine/learners/rows";
import { floorTerms, leastAllowanceMinor } from "@/lib/engine/reserve";
import { seededRandom } from "@/lib/numeric/random";
import { gateInBulk } from "@/lib/simulate/gate-in-bulk";
import { meanOf, measureRun } from "@/lib/simulate/measure-run";
import { GIVEAWAY } from "@/lib/simulate/protocol";

const [PRICE, BETA, DELTA] = [3_000, 0.05, 0.05];
const ladder = { lowestMinor: 0, highestMinor: 6_000, stepMinor: 100 };

/** The certificate is exactly right, which leaves the gate no slack to hide behind. */
function runs(count, { rule, saleChance = 0.84, delay = 0, rounds = 8_000, pricer = GIVEAWAY }) {
  const world = {
    ladder,
    width: 1,
    highestBaselineMinor: PRICE,
    visit: (random) => ({
      context: [1],
      baselineMinor: PRICE,
      reluctance: random(),
      chanceAt: () => saleChance,
      bestRevenueMinor: () => 0,
    }),
  };
  const lowerBoundMinor = PRICE * saleChance;
  const allowanceMinor = leastAllowanceMinor(floorTerms(lowerBoundMinor, PRICE, BETA, DELTA));
  const gate = { rule, lowerBoundMinor, beta: BETA, delta: DELTA, allowanceMinor };
  const run = { learner: { kind: "collect" }, log: emptyRows(1), rounds, delay, gate, pricer };
  return Array.from({ length: count }, (_, seed) => measureRun(world, { ...run, seed: `floor ${seed}` }).totals);
}

const brokenShare = (totals) => meanOf(totals, (run) => Number(run.lowestBudgetMinor < 0));

describe.each([
  { case: "outcomes at once", delay: 0 },
  { case: "sales at once and refusals 1,000 quotes late", delay: 1_000 },
  { case: "one visitor in five buying", saleChance: 0.2, rounds: 16_000 },
])("against a learner that earns nothing, with $case", (conditions) => {
  test("the reserve breaks the floor in under δ of runs, though the learner is let in", () => {
    const totals = runs(100, { ...conditions, rule: "reserve" });
    expect(brokenShare(totals)).toBeLessThan(DELTA);
    expect(meanOf(totals, (run) => run.rounds - run.forced)).toBeGreaterThan(100);
  });

  test("the paper's rule breaks it in every run, from the same allowance", () => {
    expect(brokenShare(runs(10, { ...conditions, rule: "printed" }))).toBe(1);
  });
});

test.each([0, 1_000])("the what-if's gate in bulk forces as much as the engine's, with a delay of %i", (delay) => {
  // This learner's sales are worth nothing, so it does not matter that only the engine credits them early.
  const rounds = 20_000;
  const stepped = meanOf(runs(10, { rule: "reserve", delay, rounds }), (run) => 1 - run.forced / rounds);
  const floor = floorTerms(PRICE * 0.84, PRICE, BETA, DELTA);
  const traffic = { quotes: rounds, delay, holdoutShare: 0, baselineMinor: PRICE * 0.84, saleMinor: PRICE, periods: 1 };
  const profile = { stretches: [{ drawShare: 0, drawnRevenue: 0, chosenRevenue: 0 }], quotesPerStretch: 1 };
  const inBulk = meanOf(
    Array.from({ length: 10 }, (_, seed) =>
      gateInBulk(floor, leastAllowanceMinor(floor), traffic, profile, seededRandom(seed)),
    ),
    ({ periods: [period] }) => 1 - period.forced / rounds,
  );
  expect(inBulk / stepped).toBeGreaterThan(0.9);
  expect(inBulk / stepped).toBeLessThan(1.1);
});
