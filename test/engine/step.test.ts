import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { coverMinor, headroomMinor } from "@/lib/engine/budget";
import { configure, NO_RESTRICTIONS } from "@/lib/engine/config";
import { emptyCounters, isSold, quoteState } from "@/lib/engine/counters";
import { isOnLadder, rungPrices } from "@/lib/engine/ladder";
import { floorTerms, leastAllowanceMinor, reserveMinor } from "@/lib/engine/reserve";
import { step, stepChange } from "@/lib/engine/step";
import { canonicalJson } from "@/lib/ledger/canonical";
import { seededRandom } from "@/lib/numeric/random";
import { exampleTerms } from "../support/terms";

const FLOOR = floorTerms(2490, 3000, 0.05, 0.05);
const pricer = { needsDraw: () => false, priceMinor: () => 3500 };
const PERSONAL = {
  features: [{ name: "size", type: "number", class: "personal", justification: "" }],
  learner: { kind: "pooled" },
};

function engine(overrides = {}, restrictions = NO_RESTRICTIONS, random = seededRandom(1)) {
  const terms = exampleTerms({ randomShare: 0, ...overrides });
  const counters = emptyCounters();
  const config = configure(terms, restrictions, random);
  const start = (changed = {}) => stepChange(counters, { type: "started", terms: { ...terms, ...changed } }, 0);
  start();
  const run = (command, atMs = 0) => step(config, pricer, counters, command, atMs);
  const offer = {
    baselineMinor: 3000,
    commitment: "",
    context: [1, 0],
    holdoutPlace: 0.9,
    jurisdiction: null,
    optOut: false,
    rampPlace: 0.4,
  };
  const quote = (changed = {}, atMs = 0, first = true) =>
    run({ type: "quote", offer: { ...offer, ...changed }, first, replaces: null }, atMs);
  return { terms, counters, start, run, quote, budget: counters.promises[0].first };
}

const rule = (fields) => ({
  id: "r",
  jurisdictions: ["US-NY"],
  fromMs: 0,
  untilMs: null,
  notice: "",
  forceBaseline: false,
  ...fields,
});
const withRules = (...rules) => ({ rules, freezes: [] });
const withFreeze = (kind, priceMinor) => ({
  rules: [],
  freezes: [{ id: "f", kind, priceMinor, fromMs: 0, untilMs: 10 }],
});

describe("the reserve", () => {
  test("γ solves its equation at any price scale", () => {
    const cases = [
      fc.double({ min: 0.001, max: 0.999, noNaN: true }),
      fc.integer({ min: 1, max: 1e9 }),
      fc.double({ min: 0.001, max: 0.5, noNaN: true }),
    ];
    const solves = (share, highest, beta) => {
      const { gamma, floorMinor } = floorTerms(share * highest, highest, beta, 0.05);
      const moment = (at) => share * Math.exp(-at * (highest - floorMinor)) + (1 - share) * Math.exp(at * floorMinor);
      expect(moment(gamma)).toBeCloseTo(1, 9);
      expect(moment(gamma / 2)).toBeLessThan(1);
    };
    fc.assert(fc.property(...cases, solves), { seed: 1 });
  });

  test("the chances of failure add up to δ/2", () => {
    let total = Math.exp(-FLOOR.gamma * leastAllowanceMinor(FLOOR));
    for (let admitted = 0; admitted < 100_000; admitted++)
      total += Math.exp(-FLOOR.gamma * reserveMinor(FLOOR, admitted));
    expect(total).toBeLessThanOrEqual(0.025);
    expect(total).toBeGreaterThan(0.0249);
  });

  test("admits exactly while cover reaches the reserve, charging each open quote", () => {
    const { quote } = engine({ allowanceMinor: Math.ceil(reserveMinor(FLOOR, 2) + 3 * FLOOR.floorMinor) + 1 });
    expect(Array.from({ length: 5 }, () => quote().reason)).toEqual([
      "learned",
      "learned",
      "learned",
      "forced",
      "forced",
    ]);
  });
});

test.each([
  ["learned", "admitted", 3500, {}, {}],
  ["forced", "baseline", 3000, { allowanceMinor: 0 }, { optOut: true }],
  ["holdout", "baseline", 3000, { holdoutShare: 0.05 }, { holdoutPlace: 0.01 }],
  ["outside-ramp", "baseline", 3000, { ramp: [0.25, 1] }, {}],
  ["shadow", "baseline", 3000, { ramp: [0, 1] }, {}],
  ["opt-out", "admitted", 3000, {}, { optOut: true }],
  ["unusable-context", "admitted", 3000, {}, { context: null }],
  ["jurisdiction", "admitted", 3000, {}, { jurisdiction: "US-NY" }, withRules(rule({ forceBaseline: true }))],
  ["frozen", "uncharged", 2500, {}, {}, withFreeze("cap", 2500)],
  ["frozen", "baseline", 3000, {}, {}, withFreeze("cap", 3200)],
  ["frozen", "uncharged", 3200, {}, {}, withFreeze("pin", 3200)],
])("a %s quote is in the %s lane at %d", (reason, lane, priceMinor, terms, offer, restrictions = NO_RESTRICTIONS) => {
  expect(engine(terms, restrictions).quote(offer)).toMatchObject({ reason, lane, priceMinor });
});

test("shadow records what it would have charged", () => {
  expect(engine({ ramp: [0, 1] }).quote().shadowMinor).toBe(3500);
});

test("the most specific notice in force comes with a personalised price, and with no other", () => {
  const rules = withRules(
    rule({ jurisdictions: ["*"], notice: "any" }),
    rule({ jurisdictions: ["US"], notice: "country" }),
    rule({ notice: "state", untilMs: 5 }),
  );
  const { quote } = engine(PERSONAL, rules);
  const notices = [
    quote({ jurisdiction: "US-NY" }),
    quote({ jurisdiction: "US-NY" }, 5),
    quote({}, 5),
    quote({ optOut: true }, 5),
  ];
  expect(notices.map((event) => event.notice)).toEqual(["state", "country", "any", null]);
  expect(engine({}, rules).quote({ jurisdiction: "US-NY" })).toMatchObject({ personalised: false, notice: null });
});

test("an admitted sale is credited when reported, and a baseline sale only when it settles", () => {
  const { quote, run, budget } = engine({ holdoutShare: 0.5 });
  const quotes = [quote(), quote({ holdoutPlace: 0 })].map(quoteState);
  const before = coverMinor(budget);
  for (const state of quotes) run({ type: "outcome", quote: state, bought: true });
  expect(coverMinor(budget) - before).toBeCloseTo(3500);
  expect(run({ type: "settle", oldestOpen: quotes }, 59_999)).toBeNull();
  run({ type: "settle", oldestOpen: quotes }, 60_000);
  expect(coverMinor(budget) - before).toBeCloseTo(3500 + 3000 - FLOOR.floorMinor);
});

test("later offers draw on their own budget", () => {
  const { quote, counters } = engine();
  quote({}, 0, false);
  expect([counters.promises[0].first.admitted, counters.promises[0].later.admitted]).toEqual([0, 1]);
});

test("a relaunch keeps the budget only with the same certificate, β and δ", () => {
  const { quote, start, counters } = engine();
  quote();
  start({ allowanceMinor: 1, windowMs: 5_000 });
  expect(counters.promises).toMatchObject([{ first: { admitted: 1, allowanceMinor: 100_000_000 } }]);
  start({ beta: 0.1, allowanceMinor: 7 });
  expect(counters.promises[1].first).toMatchObject({ admitted: 0, allowanceMinor: 7 });
});

test("prices are shown as often as their recorded probabilities say", () => {
  const { quote, terms } = engine({ randomShare: 0.3 });
  const events = Array.from({ length: 60_000 }, () => quote({}, 0)).filter((event) => event.lane === "admitted");
  for (const priceMinor of rungPrices(terms.ladder)) {
    const shown = events.filter((event) => event.priceMinor === priceMinor);
    const expected = shown[0].probability * events.length;
    expect(Math.abs(shown.length - expected)).toBeLessThan(4 * Math.sqrt(expected));
  }
});

test("random prices never pass their cap", () => {
  const { quote, counters } = engine({ randomShare: 1, randomShareCap: 0.2 });
  for (let count = 1; count <= 500; count++) {
    quote();
    expect(counters.draws).toBeLessThanOrEqual(0.2 * count);
  }
  expect(counters.draws).toBe(100);
});

test("in any order of sales, late sales and refunds, the books equal a plain recount", () => {
  const recounts = (seed) => {
    const random = seededRandom(seed);
    const { quote, run, budget, counters, terms } = engine(
      { allowanceMinor: 150_000, holdoutShare: 0.2, randomShare: 0.2, windowMs: 20 },
      NO_RESTRICTIONS,
      random,
    );
    const quotes = [];
    const settle = (atMs) =>
      run({ type: "settle", oldestOpen: quotes.filter(({ seq }) => seq > counters.settledThrough) }, atMs);
    for (let atMs = 0; atMs < 200; atMs++) {
      const event = quote({ holdoutPlace: random() }, atMs);
      expect(JSON.stringify(event)).toBe(canonicalJson(event));
      expect(event.lane === "admitted" ? isOnLadder(terms.ladder, event.priceMinor) : event.priceMinor === 3000).toBe(
        true,
      );
      quotes.push(quoteState(event));
      const other = quotes[Math.floor(random() * quotes.length)];
      if (other.outcome === null) run({ type: "outcome", quote: other, bought: random() < 0.8 }, atMs);
      else if (isSold(other)) run({ type: "refund", quote: other, amountMinor: 1 }, atMs);
      if (random() < 0.2) settle(atMs);
    }
    settle(1_000);
    const revenue = quotes.filter(isSold).reduce((sum, { priceMinor }) => sum + priceMinor, 0);
    expect(budget).toMatchObject({
      quotes: 200,
      settled: 200,
      openAdmitted: 0,
      openSalesMinor: 0,
      settledRevenueMinor: revenue,
    });
    expect(headroomMinor(budget)).toBeCloseTo(150_000 + revenue - 200 * FLOOR.floorMinor);
  };
  fc.assert(fc.property(fc.integer(), recounts), { seed: 2, numRuns: 30 });
});
