import { expect, test } from "vitest";
import { assignmentFor, drawCommitment, drawFor, earlierKey, periodKey } from "@/lib/ledger/draws";

const SEED = "ab".repeat(32);

test("a revealed key leads to every earlier key and to the commitment", () => {
  expect(earlierKey(periodKey(SEED, 9), 9, 4)).toBe(periodKey(SEED, 4));
  expect(earlierKey(periodKey(SEED, 9), 9, -1)).toBe(drawCommitment(SEED));
  expect(earlierKey(periodKey(SEED, 9), 8, -1)).not.toBe(drawCommitment(SEED));
});

test("ramp, holdout and price draws are uniform and independent", () => {
  const cells = new Array(8).fill(0);
  for (let number = 0; number < 16_000; number++) {
    const { holdoutPlace, rampPlace } = assignmentFor(SEED, String(number));
    const halves = [holdoutPlace, rampPlace, drawFor(Buffer.from(SEED, "hex"), 1, number)].map(Math.round);
    cells[halves[0] * 4 + halves[1] * 2 + halves[2]]++;
  }
  for (const count of cells) expect(Math.abs(count - 2_000)).toBeLessThan(170);
});
