import { expect, test } from "vitest";
import { ROW_LEARNED, ROW_RANDOM } from "@/lib/engine/learners/contract";
import { describeModel, fitModel } from "@/lib/engine/learners/model";
import { selectRows } from "@/lib/engine/learners/rows";
import { exampleMarket } from "@/lib/simulate/example-markets";
import { marketWorld } from "@/lib/simulate/market-world";
import { measureRun, regretPercent } from "@/lib/simulate/measure-run";
import { BENCHMARK, protocolLog, runProtocol } from "@/lib/simulate/protocol";
import { scoreMarket } from "@/lib/simulate/score-market";

const textbook = marketWorld(exampleMarket("textbook"));

test("a log saves nine tenths of the random prices, and both starts beat the baseline by far", () => {
  const [cold, warm] = [true, false].map((cold) => scoreMarket(textbook, { ...BENCHMARK, cold }, 1));
  expect(warm.baselineRegretPercent).toBeCloseTo(11.3, 0);
  expect(warm.regretPercent).toBeLessThan(0.45);
  expect(cold.regretPercent).toBeLessThan(2.5);
  expect(warm.randomizedPrices).toBeLessThan(cold.randomizedPrices / 10);
});

test("with no features at all it finds the best flat price", () => {
  const world = marketWorld(exampleMarket("no-features"));
  const { totals, model } = runProtocol(world, BENCHMARK, "1");
  const best = describeModel(model, world.ladder).curve.reduce((a, b) =>
    a.priceMinor * a.chance > b.priceMinor * b.chance ? a : b,
  );
  // p = 4·(1 + e^((22 − p)/4)) at 17.2.
  expect(Math.abs(best.priceMinor - 1_720)).toBeLessThanOrEqual(100);
  expect(regretPercent(totals)).toBeLessThan(1);
});

test("outcomes that come 1,000 quotes late cause no drift in price", () => {
  expect(scoreMarket(textbook, { ...BENCHMARK, delay: 1_000 }, 1).regretPercent).toBeLessThan(0.6);
});

test("behind the gate with the least allowance, it earns a tenth more than the baseline", () => {
  const score = scoreMarket(textbook, { ...BENCHMARK, gate: { rule: "reserve", beta: 0.05, allowance: "least" } }, 1);
  expect(score.liftPercent).toBeGreaterThan(10);
  expect(score.brokenFloors).toBe(0);
});

test.each([0.1, 0.5])(
  "a logged baseline price that followed %d of the buyer's noise is noticed, and costs nothing",
  (share) => {
    const confounded = {
      ...textbook,
      visit(random, round) {
        const visitor = textbook.visit(random, round);
        const noiseMinor = 2_000 * (1 - 2 * visitor.reluctance);
        return { ...visitor, baselineMinor: Math.round(4_500 + share * noiseMinor + 600 * (random() - 0.5)) };
      },
    };
    const log = protocolLog(confounded, BENCHMARK, "confounded");
    const [whole, drawn] = [log, selectRows([log], (kind) => kind === ROW_RANDOM)].map((rows) =>
      measureRun(confounded, { learner: BENCHMARK.learner, seed: "confounded", rounds: 10_000, log: rows }),
    );
    expect(whole.model.trustsBaseline).toBe(false);
    expect(whole.totals.revenueMinor).toBeGreaterThanOrEqual(drawn.totals.revenueMinor);
  },
);

test("past the cap on rows, a fit explores less the more rows it has had to forget", () => {
  const log = protocolLog(textbook, BENCHMARK, "1");
  const live = protocolLog(textbook, { ...BENCHMARK, logRows: 50_000, randomShare: 1 }, "live");
  live.kind.fill(ROW_LEARNED);
  const input = { learner: BENCHMARK.learner, ladder: textbook.ladder, log };
  const model = fitModel(input);
  const [whole, capped] = [live.count, 100 * (log.count + live.count)].map((newRows) => {
    const [{ optimistic, chance }] = fitModel({ ...input, live, previous: { model, newRows } }).curves;
    return optimistic[96] - chance[96];
  });
  expect(capped / whole).toBeCloseTo(0.1, 2);
});

test("after a shift in θ it drops the old rows and recovers; without one it drops none", () => {
  const shifted = marketWorld(exampleMarket("textbook"), { kind: "parameter", size: 0.4, atRound: 10_000 });
  const { path, model } = runProtocol(shifted, BENCHMARK, "1");
  const regretOver = (from, to) =>
    regretPercent({
      revenueMinor: path[to].revenueMinor - path[from].revenueMinor,
      bestMinor: path[to].bestMinor - path[from].bestMinor,
    });
  expect(regretOver(19, 20)).toBeGreaterThan(3);
  expect(regretOver(33, 39)).toBeLessThan(1);
  expect(model.freshRows).toBeLessThan(11_000);
  expect(runProtocol(textbook, BENCHMARK, "1").model).toMatchObject({ freshRows: null, trustsBaseline: true });
});
