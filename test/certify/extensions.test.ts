import { describe, expect, test } from "vitest";
import { assess, certify } from "@/lib/certify/certify";
import { diagnose } from "@/lib/certify/diagnose";
import { supportStatements } from "@/lib/certify/support-statements";
import { sigmoid } from "@/lib/numeric/logistic";
import { anyTier, policyWith, reordered, simulatedLog } from "../support/simulated-log";

const column = { kind: "column", column: "propensity" };
const uniform = { kind: "uniform", share: 0.5, low: 10, high: 50 };

describe("unknown propensities", () => {
  const policy = policyWith({ randomization: { kind: "unknown" } });
  // Likely buyers were spared the other prices, so baseline rows alone average 19.50 where the truth is 15.00.
  const table = simulatedLog(policy, {
    rows: 30_000,
    chance: ({ size }) => 0.05 + 0.9 * size,
    buys: ({ size }) => size,
  });

  test("are fitted, labelled, and taken at their pessimistic value", () => {
    const report = certify(table, policy);
    expect(report.propensities).toMatchObject({ source: "fitted", gamma: 1.25 });
    expect(Math.abs(report.estimateMinor - 1_500)).toBeLessThan(50);
    expect(report.overlap.randomRows).toBe(0);
    const bounds = report.sensitivity.map(({ lowerBoundMinor }) => lowerBoundMinor);
    expect(bounds).toEqual(bounds.toSorted((left, right) => right - left));
    expect(report.sensitivity[1]).toEqual({ gamma: 1.25, lowerBoundMinor: report.lowerBoundMinor });
    expect(certify(table, policy, { gamma: 2 }).lowerBoundMinor).toBe(bounds[3]);
  });

  test("cannot be taken at their word", () => {
    expect(() => certify(table, policy, { gamma: 1 })).toThrow(/Γ must be at least 1.1/);
  });

  test("have a positivity floor", () => {
    const thin = simulatedLog(policy, { rows: 30_000, chance: ({ size }) => sigmoid(12 * size - 7) });
    const { propensities } = certify(thin, policy);
    expect(propensities.largestWeight).toBe(100);
    expect(propensities.flooredRows).toBeGreaterThan(0);
  });
});

describe("a supplied column", () => {
  const policy = policyWith({ randomization: { ...column, estimated: true } });

  test("is labelled as estimated, and its Γ is 1 unless set", () => {
    const report = certify(simulatedLog(policy), policy);
    expect(report.propensities).toMatchObject({ source: "supplied-estimate", gamma: 1 });
    expect(report.sensitivity[0].lowerBoundMinor).toBe(report.lowerBoundMinor);
  });

  test("misleads when a hidden trait doubles the odds, and holds at Γ = 2", () => {
    const customer = (random) => ({ tier: anyTier(random), size: random(), keen: random() < 0.5 });
    const price = ({ keen }, random) => ({
      priceMinor: random() < (keen ? 2 / 3 : 1 / 3) ? 3_000 : 3_500,
      propensity: 0.5,
    });
    const table = simulatedLog(policy, { rows: 30_000, customer, price, buys: ({ keen }) => Number(keen) });
    expect(certify(table, policy).lowerBoundMinor).toBeGreaterThan(1_500);
    const doubted = certify(table, policy, { gamma: 2 });
    expect(doubted.lowerBoundMinor).toBeLessThan(1_500);
    expect(doubted.rowsToHalveRadius).toBeNull();
  });

  test("Γ is refused where the policy declares its chances", () => {
    expect(() => certify(simulatedLog(policyWith()), policyWith(), { gamma: 2 })).toThrow(/declares its chances/);
  });
});

describe("weak overlap", () => {
  const policy = policyWith({ randomization: column });

  test("one sale with a propensity of a millionth cannot raise the bound", () => {
    const table = simulatedLog(policy, { rows: 4_000 });
    const before = certify(table, policy).lowerBoundMinor;
    table.propensity[table.priceMinor.findIndex((price, row) => price === 3_000 && table.bought[row])] = 1e-6;
    const { lowerBoundMinor, propensities } = certify(table, policy);
    expect(propensities).toMatchObject({ weightCap: 200, clippedRows: 1 });
    expect(lowerBoundMinor).toBeLessThan(1.05 * before);
  });

  test("clipping lowers the bound and leaves the estimate", () => {
    const table = simulatedLog(policy, { rows: 10_000, chance: ({ tier }) => (tier === "pro" ? 0.1 : 0.5) });
    const [whole, clipped] = [{}, { weightCap: 5 }].map((options) => certify(table, policy, options));
    expect(clipped.estimateMinor).toBeCloseTo(whole.estimateMinor, 6);
    expect(clipped.lowerBoundMinor).toBeLessThan((5 / 6) * 1_500);
  });

  test("a segment that saw only some prices is named", () => {
    const price = ({ tier }, random) => ({
      priceMinor: random() < 0.5 ? 3_000 : tier === "pro" ? 3_500 : 2_000,
      propensity: 0.5,
    });
    const statements = supportStatements(certify(simulatedLog(policy, { price }), policy));
    expect(statements[0]).toMatch(/from \$20.00 to \$35.00/);
    expect(statements.join(" ")).toMatch(/only part of that range: tier = pro \(\$30.00 to \$35.00\)/);
  });
});

describe("reweighting to recent contexts", () => {
  const buys = ({ size }) => size;
  const recentOf = (customer, rows = 5_000) => simulatedLog(policyWith(), { rows, seed: "recent", customer });
  // The smaller of two uniform sizes averages a third, so the baseline now earns 10.00 and not 15.00.
  const smaller = (random) => ({ tier: anyTier(random), size: Math.min(random(), random()) });

  test.each([[{ kind: "none" }], [column]])("follows a shift that would break the plain bound: %j", (randomization) => {
    const policy = policyWith({ randomization });
    const table = simulatedLog(policy, { rows: 30_000, buys });
    const report = certify(table, policy, {}, recentOf(smaller));
    expect(report.shift.unweightedLowerBoundMinor).toBe(certify(table, policy).lowerBoundMinor);
    expect(report.lowerBoundMinor).toBeLessThan(1_000);
    expect(report.lowerBoundMinor).toBeGreaterThan(870);
    expect(report.overlap.effectiveSampleSize).toBeLessThan(0.8 * report.rows.atBaseline);
    const [moved] = report.shift.segments;
    expect(moved.segment).toMatch(/^size/);
    expect(moved.reweightedShare).toBeCloseTo(moved.recentShare, 1);
    expect(certify(reordered(table), policy, {}, reordered(recentOf(smaller)))).toEqual(report);
  });

  const policy = policyWith();
  const table = simulatedLog(policy, { rows: 10_000, buys });
  const withNewTier = (share) => (random) => ({ tier: random() < share ? "new" : anyTier(random), size: random() });

  test("customers of a kind that the log never saw count as earning nothing", () => {
    const report = certify(table, policy, {}, recentOf(withNewTier(0.3)));
    expect(report.shift.unsupportedShare).toBeCloseTo(0.3, 1);
    expect(report.lowerBoundMinor).toBeLessThan(0.7 * 1_500);
    expect(() => certify(table, policy, {}, recentOf(withNewTier(0.8)))).toThrow(/that it never saw/);
  });

  test("a small sample costs more, and a tiny one is refused", () => {
    const allowance = (rows) => certify(table, policy, {}, recentOf(smaller, rows)).shift.samplingAllowanceMinor;
    expect(allowance(250)).toBeGreaterThan(3 * allowance(5_000));
    expect(() => allowance(199)).toThrow(/takes 200 recent contexts/);
  });
});

describe("diagnostics", () => {
  const policy = policyWith({ randomization: uniform });
  const diagnosticsOf = (options) => {
    const { report, offers } = assess(simulatedLog(policy, { rows: 8_000, ...options }), policy, {});
    return diagnose(offers, report);
  };
  const buys = (scaleOf) => (offer) => sigmoid((2_500 + 1_000 * offer.size - offer.priceMinor) / scaleOf(offer));

  test.each([1, 2, 3])("a shared curve is recovered, and no segment is flagged (seed %i)", (seed) => {
    const { demand } = diagnosticsOf({ seed, buys: buys(() => 600) });
    expect(demand.sharedCurve).toEqual({ testedSegments: 7, misfits: [] });
    for (const { priceMinor, chance } of demand.curve) {
      expect(Math.abs(chance - sigmoid((3_000 - priceMinor) / 600))).toBeLessThan(0.06);
    }
  });

  test("a segment with wider noise is named", () => {
    const { demand } = diagnosticsOf({ buys: buys(({ tier }) => (tier === "pro" ? 1_500 : 500)) });
    expect(demand.sharedCurve.misfits[0].segment).toBe("tier = pro");
    expect(demand.sharedCurve.misfits[0].steepness).toBeLessThan(0.7);
  });

  test("a rare level is the weakest direction", () => {
    const { coverage } = diagnosticsOf({
      customer: (random) => ({ tier: random() < 0.01 ? "rare" : anyTier(random), size: random() }),
    });
    expect(coverage.weakDirections[0].entries[0].name).toBe("tier = rare");
    expect(coverage.logDeterminant).toBeGreaterThan(25);
  });
});
