import { createHmac } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { assignmentFor, drawCommitment, drawsUnder, earlierKey, periodKey } from "@/lib/ledger/draws";

const SEED = "ab".repeat(32);

test("a revealed key leads to every earlier key and to the commitment", () => {
  expect(earlierKey(periodKey(SEED, 9), 9, 4)).toBe(periodKey(SEED, 4));
  expect(earlierKey(periodKey(SEED, 9), 9, -1)).toBe(drawCommitment(SEED));
  expect(earlierKey(periodKey(SEED, 9), 8, -1)).not.toBe(drawCommitment(SEED));
});

test("a draw is the first 48 bits of the library's own HMAC, whatever was drawn before it", () => {
  const keys = fc.uint8Array({ minLength: 32, maxLength: 32 });
  const property = fc.property(keys, fc.nat(), fc.array(fc.maxSafeNat()), (key, streamId, numbers) => {
    const expected = (number) => createHmac("sha256", key).update(`${streamId}:${number}`).digest().readUIntBE(0, 6);
    const drawFor = drawsUnder(Buffer.from(key).toString("hex"), streamId);
    expect(numbers.map((number) => drawFor(number) * 2 ** 48)).toEqual(numbers.map(expected));
  });
  fc.assert(property, { seed: 1 });
});

test("ramp, holdout and price draws are uniform and independent", () => {
  const cells = new Array(8).fill(0);
  for (let number = 0; number < 16_000; number++) {
    const { holdoutPlace, rampPlace } = assignmentFor(SEED, String(number));
    const halves = [holdoutPlace, rampPlace, drawsUnder(SEED, 1)(number)].map(Math.round);
    cells[halves[0] * 4 + halves[1] * 2 + halves[2]]++;
  }
  for (const count of cells) expect(Math.abs(count - 2_000)).toBeLessThan(170);
});
