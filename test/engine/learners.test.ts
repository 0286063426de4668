import fc from "fast-check";
import { Matrix, solve } from "ml-matrix";
import { describe, expect, test } from "vitest";
import { choosePrice } from "@/lib/engine/choose-price";
import { isOnLadder } from "@/lib/engine/ladder";
import { ROW_BASELINE, ROW_LEARNED, ROW_RANDOM } from "@/lib/engine/learners/contract";
import { buyChance, describeModel, fitModel, preparePricer } from "@/lib/engine/learners/model";
import { appendRow, emptyRows, selectRows } from "@/lib/engine/learners/rows";
import { summariseWarmStart } from "@/lib/engine/learners/warm-start";
import { canonicalJson } from "@/lib/ledger/canonical";
import { seededRandom } from "@/lib/numeric/random";
import { exampleMarket } from "@/lib/simulate/example-markets";
import { marketWorld } from "@/lib/simulate/market-world";
import { generateLog } from "@/lib/simulate/world";

const pooled = { kind: "pooled" };
const classic = { kind: "classic", preset: "practical" };
const world = marketWorld(exampleMarket("textbook"));
const { ladder } = world;
const log = generateLog(world, 8_000, 0.25, seededRandom("learners"));

describe.each([pooled, classic])("$kind", (learner) => {
  test("any log, even of two rows or with no sales, gives a finite model that survives JSON and prices on the ladder", () => {
    const shape = fc.record({
      count: fc.constantFrom(0, 2, 45, 300),
      width: fc.integer({ min: 1, max: 4 }),
      saleChance: fc.constantFrom(0, 0.02, 0.5, 1),
      context: fc.constantFrom("varied", "constant", "repeated", "tiny"),
      prices: fc.constantFrom("spread", "one", "outside"),
      lowestMinor: fc.constantFrom(0, 5, 999_000_000),
      stepMinor: fc.constantFrom(1, 250),
      rungs: fc.constantFrom(2, 40),
      seed: fc.nat(),
    });
    const check = ({ count, width, saleChance, context, prices, lowestMinor, stepMinor, rungs, seed }) => {
      const random = seededRandom(seed);
      const span = stepMinor * (rungs - 1);
      const steps = { lowestMinor, highestMinor: lowestMinor + span, stepMinor };
      const visitor = () => {
        const shared = 2 * random() - 1;
        const entry = () => ({ varied: 2 * random() - 1, constant: 1, repeated: shared, tiny: 1e-30 })[context];
        return [1, ...Array.from({ length: width - 1 }, entry)];
      };
      const rows = emptyRows(width, count);
      while (rows.count < count) {
        const place = { spread: random(), one: 0.5, outside: 6 * random() - 3 }[prices];
        appendRow(rows, visitor(), Math.round(lowestMinor + place * span), random() < saleChance, ROW_RANDOM, steps);
      }
      const model = fitModel({ learner, ladder: steps, log: rows });
      const [direct, stored] = [model, JSON.parse(canonicalJson(model))].map((form) => preparePricer(form, steps));
      for (const x of [visitor(), [1, -1, 1, -1].slice(0, width)]) {
        const priceMinor = stored.priceMinor(x);
        expect(priceMinor).toBe(direct.priceMinor(x));
        expect(priceMinor === null ? stored.needsDraw(x, 0) : isOnLadder(steps, priceMinor)).toBe(true);
        expect(Math.abs((buyChance(model, steps, x, lowestMinor) ?? 0) - 0.5)).toBeLessThanOrEqual(0.5 + 1e-9);
      }
      canonicalJson([describeModel(model, steps), summariseWarmStart(model, steps, rows)]);
    };
    fc.assert(fc.property(shape, check), { seed: 3, numRuns: 150 });
  });

  test.each([0, 1e6])(
    "warm-started from two rows, with %i draws waiting, its probabilities add up to 1",
    (unlearnedDraws) => {
      const two = generateLog(world, 2, 1, seededRandom("two rows"));
      const pricer = preparePricer(fitModel({ learner, ladder, log: two }), ladder);
      const inputs = { context: [1, 0.5, -0.5, 0, 1], baselineMinor: 3_050, unlearnedDraws, mayDraw: true };
      const chances = new Map();
      for (let place = 0.5; place < 2_000; place++) {
        const choice = choosePrice({ ladder, randomShare: 0.2 }, pricer, { ...inputs, draw: () => place / 2_000 });
        chances.set(choice.priceMinor, choice.probability);
      }
      expect(Math.min(...chances.values())).toBeGreaterThan(0);
      expect([...chances.values()].reduce((sum, chance) => sum + chance)).toBeCloseTo(1, 12);
    },
  );

  test("covered contexts pass, and an unseen category is drawn for, but only so many times while outcomes are open", () => {
    const unseen = selectRows([log], () => true);
    for (let row = 0; row < unseen.count; row++) unseen.contexts[row * 5 + 4] = 0;
    const pricer = preparePricer(fitModel({ learner, ladder, log: unseen }), ladder);
    expect(pricer.needsDraw([1, 0.5, -0.5, 0.5, 0], 0)).toBe(false);
    expect(pricer.needsDraw([1, 0.5, -0.5, 0.5, 1], 0)).toBe(true);
    expect(pricer.needsDraw([1, 0.5, -0.5, 0.5, 1], 100)).toBe(false);
  });

  test("describes the effects that the market has, within their errors", () => {
    const { effects, curve } = describeModel(fitModel({ learner, ladder, log }), ladder);
    [1_000, -800, 500, 300].forEach((truth, k) => {
      expect(Math.abs(effects[k].effectMinor - truth)).toBeLessThan(3 * effects[k].errorMinor);
      expect(effects[k].errorMinor).toBeLessThan(250);
    });
    expect(curve[5].eliminated).toBe(true);
    expect(curve[35].eliminated).toBe(false);
  });
});

describe("classic", () => {
  test("the warm start is the paper's ridge regression, with one count for each random row", () => {
    const model = fitModel({ learner: classic, ladder, log });
    const drawn = selectRows([log], (kind) => kind === ROW_RANDOM);
    const x = Matrix.from1DArray(drawn.count, 5, Array.from(drawn.contexts));
    const z = Matrix.columnVector(Array.from(drawn.valuationMinor, (value) => value - 5_000));
    const theta = solve(x.transpose().mmul(x).add(Matrix.eye(5)), x.transpose().mmul(z)).to1DArray();
    theta.forEach((value, k) => expect(model.theta[k]).toBeCloseTo(value, 5));
    expect(model.binRows.reduce((sum, rows) => sum + rows)).toBe(drawn.count);
  });

  test("learning in two batches, with a restart between, is the same as in one", () => {
    const live = generateLog(world, 1_000, 0.1, seededRandom("live"));
    live.kind = live.kind.map((kind) => (kind === ROW_BASELINE ? ROW_LEARNED : kind));
    const input = { learner: classic, ladder, log };
    const half = JSON.parse(canonicalJson(fitModel({ ...input, live: selectRows([live], (_, place) => place < 500) })));
    expect(fitModel({ ...input, live, previous: { model: half, newRows: 500 } })).toEqual(fitModel({ ...input, live }));
  });
});

test("pooled gives the same prices whatever the size of the currency's unit", () => {
  const larger = { ...log, priceMinor: log.priceMinor.map((priceMinor) => priceMinor * 1_000) };
  const steps = { lowestMinor: 0, highestMinor: 10_000_000, stepMinor: 100_000 };
  const small = preparePricer(fitModel({ learner: pooled, ladder, log }), ladder);
  const large = preparePricer(fitModel({ learner: pooled, ladder: steps, log: larger }), steps);
  for (const x of [-1, -0.3, 0.4, 1])
    expect(large.priceMinor([1, x, -x, 0, x])).toBe(1_000 * small.priceMinor([1, x, -x, 0, x]));
});

test("a stored model of an unknown version or kind is refused", () => {
  expect(() => preparePricer({ ...fitModel({ learner: pooled, ladder, log }), version: 2 }, ladder)).toThrow();
  expect(() => preparePricer({ kind: "oracle", version: 1 }, ladder)).toThrow();
});
