import fc from "fast-check";
import { expect, test } from "vitest";
import { roundedDown } from "@/lib/certify/basis";
import { bettingLowerBound } from "@/lib/numeric/betting-bound";
import { clopperPearsonLower } from "@/lib/numeric/clopper-pearson";

const bound = (scores: number[], range = 0) =>
  bettingLowerBound([{ scores: Float64Array.from(scores), lowest: 0, range }], 0.025);

test("Clopper–Pearson leaves exactly alpha in the binomial tail", () => {
  const chance = clopperPearsonLower(2, 20, 0.025);
  expect(1 - (1 - chance) ** 20 - 20 * chance * (1 - chance) ** 19).toBeCloseTo(0.025, 10);
  expect(clopperPearsonLower(10, 10, 0.025)).toBeCloseTo(0.025 ** 0.1, 10);
  expect(clopperPearsonLower(0, 10, 0.025)).toBe(0);
});

test("the betting radius on 16,000 sales and 4,000 refusals at 30, ceiling 100, is at most 0.24", () => {
  const radius = 24 - bound([...Array(16_000).fill(30), ...Array(4_000).fill(0)], 100);
  expect(radius).toBeLessThanOrEqual(0.24);
  // No valid bound can beat the exact one.
  expect(radius).toBeGreaterThan(0.168);
});

test("equal scores leave room for a zero that was never seen", () => {
  expect(bound(Array(50).fill(10), 10)).toBeLessThan(10 * 0.025 ** (1 / 50));
  expect(bound(Array(50).fill(10), 10)).toBeGreaterThan(8.5);
  expect(bound(Array(50).fill(0), 10)).toBe(0);
});

test("betting against the bound multiplies the wealth by exactly 1/alpha", () => {
  const lower = bound(Array(50).fill(10), 10);
  // Equal scores have no spread, so each bet follows from the range alone.
  const bets = Array.from({ length: 50 }, (_, seen) => Math.sqrt(((2 * Math.log(40)) / 50) * ((seen + 1) / 50)));
  expect(bets.reduce((wealth, bet) => wealth * (1 + Math.min(bet, 0.75 / lower) * (10 - lower)), 1)).toBeCloseTo(40, 3);
});

test("the betting bound lies between 0 and the mean, whatever the order", () => {
  const scores = fc.array(fc.oneof(fc.constant(0), fc.double({ min: 1e-3, max: 1e12, noNaN: true })), {
    minLength: 1,
    maxLength: 200,
  });
  const property = fc.property(scores, (values) => {
    const lower = bound(values);
    expect(lower).toBeGreaterThanOrEqual(0);
    expect(lower).toBeLessThanOrEqual((values.reduce((sum, value) => sum + value) / values.length) * (1 + 1e-12));
    expect(bound(values.toReversed())).toBe(lower);
  });
  fc.assert(property, { seed: 1 });
});

test("rounding a modelled score never raises it, keeps its order, and costs under 0.05%", () => {
  const score = fc.double({ min: -1e15, max: 1e15, noNaN: true }).filter((value) => Math.abs(value) > 1e-9);
  const property = fc.property(score, score, (value, other) => {
    expect(roundedDown(value)).toBeLessThanOrEqual(value);
    expect(value - roundedDown(value)).toBeLessThan(0.0005 * Math.abs(value));
    expect(roundedDown(Math.min(value, other))).toBeLessThanOrEqual(roundedDown(Math.max(value, other)));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
