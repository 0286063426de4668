import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { assess, certify } from "@/lib/certify/certify";
import { diagnose } from "@/lib/certify/diagnose";
import { supportStatements } from "@/lib/certify/support-statements";
import { canonicalJson } from "@/lib/ledger/canonical";
import { isRefusal } from "@/lib/refusal";
import { anyTier, arms, BY_TIER, FEATURES, policyWith, reordered, simulatedLog } from "../support/simulated-log";

const uniform = { kind: "uniform", share: 0.2, low: 10, high: 50 };
const column = { kind: "column", column: "propensity" };
const linear = { kind: "linear", intercept: 25, slopes: { size: 10 }, highest: 35 };
const chance = ({ size }) => 0.2 + 0.5 * size;

/** Each baseline averages 30.00 and 80% buy at any price, so each earns 24.00. */
const POLICIES = [
  ["none, constant", {}, "clopper-pearson"],
  ["none, table", { baseline: BY_TIER }, "betting"],
  ["uniform, constant", { randomization: uniform }, "clopper-pearson"],
  ["uniform with a flag, linear", { baseline: linear, randomization: { ...uniform, flagColumn: "drawn" } }, "betting"],
  ["symmetric, linear", { baseline: linear, randomization: { ...uniform, low: -50 } }, "betting"],
  ["uniform, column", { baseline: { kind: "column", column: "list", highest: 40 }, randomization: uniform }, "betting"],
  ["arms, constant", { randomization: arms({ 25: 0.25, 30: 0.5, 35: 0.25 }) }, "clopper-pearson"],
  ["even arms, table", { baseline: BY_TIER, randomization: arms({ 20: 0.333, 30: 0.333, 40: 0.333 }) }, "betting"],
  [
    "uneven arms, table",
    { baseline: BY_TIER, randomization: arms({ 20: 0.5, 30: 0.3, 40: 0.2 }) },
    "doubly-robust-betting",
  ],
  ["column, table", { baseline: BY_TIER, randomization: column }, "weighted-betting"],
  ["column with a least chance", { randomization: { ...column, leastChance: 0.2 } }, "doubly-robust-betting"],
  ["estimated column", { randomization: { ...column, leastChance: 0.2, estimated: true } }, "weighted-betting"],
  ["unknown, linear", { baseline: linear, randomization: { kind: "unknown" } }, "weighted-betting"],
] as const;

const customer = (random) => ({
  tier: anyTier(random),
  size: random(),
  baselineMinor: 2_000 + Math.round(2_000 * random()),
});

describe.each(POLICIES)("%s", (_, fields, method) => {
  const policy = policyWith(fields);
  const table = simulatedLog(policy, { rows: 5_000, buys: () => 0.8, chance, customer });

  test(`is bounded by ${method}, a little under the truth`, () => {
    const report = certify(table, policy);
    expect(report.method).toBe(method);
    expect(report.lowerBoundMinor).toBeLessThan(2_400);
    expect(report.lowerBoundMinor).toBeGreaterThan(report.propensities.gamma > 1 ? 1_900 : 2_150);
    expect(report.estimateMinor - report.radiusMinor).toBeCloseTo(report.lowerBoundMinor, 6);
    for (const { valueMinor, errorMinor } of Object.values(report.estimators)) {
      expect(Math.abs(valueMinor - 2_400)).toBeLessThan(4 * errorMinor);
    }
  });

  test("gives the same certificate, byte for byte, when its rows are moved", () => {
    const whole = (rows) => {
      const { report, offers } = assess(rows, policy, {});
      return canonicalJson([report, diagnose(offers, report)]);
    };
    expect(whole(reordered(table))).toBe(whole(table));
  });
});

test("16,000 sales in 20,000 offers at 30.00 have a radius of at most 0.17", () => {
  const policy = policyWith({ features: [] });
  const table = simulatedLog(policy, { rows: 20_000 });
  table.bought.fill(1).fill(0, 16_000);
  const report = certify(table, policy);
  expect(report.estimateMinor).toBe(2_400);
  expect(report.radiusMinor).toBeCloseTo(16.8, 1);
  expect(report.textbookRadii.hoeffdingMinor).toBeCloseTo(0.3 * 96.03, 1);
  expect(report.rowsToHalveRadius).toBe(60_000);
  expect(certify(table, policy, { delta: 0.01 }).radiusMinor).toBeGreaterThan(report.radiusMinor);
});

test("a declared least chance tightens the bound when most customers buy", () => {
  const [plain, robust] = [column, { ...column, leastChance: 0.2 }].map((randomization) => {
    const policy = policyWith({ randomization });
    return certify(simulatedLog(policy, { rows: 20_000, buys: () => 0.9, chance }), policy).radiusMinor;
  });
  expect(robust).toBeLessThan(0.6 * plain);
});

test("only first offers count in R̲0, and later ones have a bound of their own", () => {
  const policy = policyWith({ customerColumn: "customer", inTimeOrder: true, features: [] });
  const log = (rows) =>
    simulatedLog(policy, {
      rows,
      customer: (_, row) => ({ first: row < 2_000 }),
      buys: ({ first }) => (first ? 0.8 : 0.2),
    });
  const report = certify(log(3_000), policy);
  expect(report.rows).toMatchObject({ used: 3_000, firstOffers: 2_000, laterOffers: 1_000 });
  expect(report.lowerBoundMinor).toBe(certify(log(2_000), policy).lowerBoundMinor);
  expect(report.laterLowerBoundMinor).toBeGreaterThan(450);
  expect(report.laterLowerBoundMinor).toBeLessThan(600);
  expect(certify(log(2_020), policy).laterLowerBoundMinor).toBeNull();
});

test("with no randomization the baseline is certified, and no other price has support", () => {
  const policy = policyWith();
  const { report, offers } = assess(simulatedLog(policy), policy, {});
  expect(report.overlap).toMatchObject({ randomRows: 0, priceRange: null, effectiveSampleSize: 2_000 });
  expect(supportStatements(report)[0]).toMatch(/no price but the baseline's has support/);
  expect(diagnose(offers, report)).toMatchObject({ demand: null, coverage: { logDeterminant: 0, weakDirections: [] } });
});

test("everyone buying gives a finite bound, and no one buying is not enough data", () => {
  for (const baseline of [BY_TIER, { kind: "constant", price: 30 }]) {
    const policy = policyWith({ baseline, randomization: uniform });
    const { report, offers } = assess(simulatedLog(policy, { buys: () => 1 }), policy, {});
    expect(report.lowerBoundMinor).toBeGreaterThan(2_900);
    expect(() => canonicalJson(diagnose(offers, report))).not.toThrow();
    expect(() => certify(simulatedLog(policy, { buys: () => 0 }), policy)).toThrow(/^Not enough data: 0 sales/);
  }
});

test("any small or odd log gives finite figures or a refusal", () => {
  const size = fc.constantFrom(0, 1, 1e-30, 5e19, NaN);
  const logs = fc.record({
    fields: fc.constantFrom(...POLICIES.map(([, fields]) => fields).filter(({ baseline }) => baseline !== linear)),
    features: fc.constantFrom(FEATURES, FEATURES.slice(0, 1)),
    sizes: fc.array(size, { minLength: 1, maxLength: 3 }),
    rows: fc.integer({ min: 0, max: 60 }),
    buys: fc.constantFrom(0, 0.5, 1),
    seed: fc.nat(),
  });
  const property = fc.property(logs, ({ fields, features, sizes, rows, buys, seed }) => {
    const policy = policyWith({ ...fields, features });
    const odd = (random, row) => ({ ...customer(random), size: sizes[row % sizes.length] });
    try {
      const { report, offers } = assess(
        simulatedLog(policy, { rows, seed, buys: () => buys, customer: odd }),
        policy,
        {},
      );
      // Canonical JSON has no form for NaN or Infinity.
      canonicalJson([report, diagnose(offers, report), supportStatements(report)]);
      expect(report.lowerBoundMinor).toBeGreaterThan(0);
      expect(report.radiusMinor).toBeGreaterThanOrEqual(0);
    } catch (error) {
      if (!isRefusal(error)) throw error;
    }
  });
  fc.assert(property, { seed: 4, numRuns: 300 });
});

test("no doubly robust score is below the limit that its bets rely on", () => {
  const policy = policyWith({ baseline: BY_TIER, randomization: arms({ 20: 0.5, 30: 0.3, 40: 0.2 }) });
  const { basis } = assess(simulatedLog(policy, { rows: 6_000, buys: () => 0.8 }), policy, {});
  expect(Math.min(...basis.evidence[1].scores)).toBeLessThan(0);
  for (const { scores, lowest } of basis.evidence) expect(Math.min(...scores)).toBeGreaterThanOrEqual(lowest);
});

test("symmetric draws may be logged as shown, with zero for those below it, but must still be uniform", () => {
  const policy = policyWith({ randomization: { ...uniform, low: -50 } });
  const table = simulatedLog(policy, { rows: 5_000, buys: () => 0.8 });
  const clippedAt = (leastMinor) => ({
    ...table,
    priceMinor: table.priceMinor.map((minor) => (minor < leastMinor ? 0 : minor)),
  });
  expect(certify(clippedAt(0), policy).lowerBoundMinor).toBe(certify(table, policy).lowerBoundMinor);
  expect(() => certify(clippedAt(2_000), policy)).toThrow("not uniform");
});
