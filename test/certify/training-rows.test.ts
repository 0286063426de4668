import { expect, test } from "vitest";
import { trainingRows } from "@/lib/certify/training-rows";
import { ROW_RANDOM } from "@/lib/engine/learners/contract";
import { fitEncoder } from "@/lib/logs/fit-encoder";
import { arms, policyWith, reordered, simulatedLog } from "../support/simulated-log";

const uniform = { kind: "uniform", share: 0.1, low: -50, high: 50 };
const column = { kind: "column", column: "propensity" };

/** Everyone values the product at 32.00. */
function rowsOf(randomization, options = {}, limit?) {
  const policy = policyWith({ randomization });
  const table = simulatedLog(policy, {
    rows: 40_000,
    buys: ({ priceMinor }) => Number(priceMinor <= 3_200),
    ...options,
  });
  const { rows } = trainingRows(table, policy, fitEncoder(table), limit);
  const valuations = rows.valuationMinor.filter((_, row) => row < rows.count && rows.kind[row] === ROW_RANDOM);
  const meanMinor = valuations.reduce((sum, value) => sum + value, 0) / valuations.length;
  return { table, policy, rows, randomShare: valuations.length / rows.count, meanMinor };
}

const ladderAroundBaseline = (_, random) =>
  random() < 0.9
    ? { priceMinor: 3_000, propensity: 0.9 }
    : { priceMinor: 2_150 + 500 * Math.floor(4 * random()), propensity: 0.025 };

test.each([
  ["symmetric draws", uniform, {}, 0.1, 3_200, 150],
  ["arms, to the arm below", arms({ 20: 0.2, 30: 0.7, 40: 0.1 }), {}, 1, 3_000, 15],
  ["a column whose baseline is an arm", column, {}, 1, 3_000, 15],
  ["a column of draws around a usual price", column, { price: ladderAroundBaseline }, 0.1, 3_150, 40],
])("pseudo-outcomes average the valuation: %s", (_, randomization, options, share, valuationMinor, within) => {
  const { randomShare, meanMinor } = rowsOf(randomization, options);
  expect(randomShare).toBeCloseTo(share, 2);
  expect(Math.abs(meanMinor - valuationMinor)).toBeLessThan(within);
});

test.each([["none"], ["unknown"]])("no row is random when randomization is %s", (kind) => {
  expect(rowsOf({ kind }, { rows: 500 }).randomShare).toBe(0);
});

test("a large log gives a sample that keeps its random rows, whatever its order", () => {
  const { table, policy, rows, randomShare } = rowsOf(uniform, {}, 8_000);
  expect(rows.count).toBe(8_000);
  expect(randomShare).toBeCloseTo(0.5, 1);
  const moved = trainingRows(reordered(table), policy, fitEncoder(table), 8_000).rows;
  expect(Buffer.from(moved.contexts.buffer).equals(Buffer.from(rows.contexts.buffer))).toBe(true);
});
