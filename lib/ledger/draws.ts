import { hash } from "node:crypto";
import { DAY_MS } from "@/lib/durations";

export const PERIOD_MS = DAY_MS;
/** Ten years of daily keys, far longer than any certificate lives. */
const CHAIN_LENGTH = 3_660;
const BLOCK_BYTES = 64;
const DIGEST_BYTES = 32;
const TWO_TO_48 = 281_474_976_710_656;

function hashTimes(keyHex: string, times: number): string {
  let key = Buffer.from(keyHex, "hex");
  for (let round = 0; round < times; round++) key = hash("sha256", key, "buffer");
  return key.toString("hex");
}

/** Periods are UTC days, counted from the day the revision started. */
export function periodAt(startedAtMs: number, atMs: number): number {
  return Math.floor(atMs / PERIOD_MS) - Math.floor(startedAtMs / PERIOD_MS);
}

/** The chain is used backwards, so a revealed key gives every earlier key and no later one. */
export function periodKey(seedHex: string, period: number): string {
  if (period >= CHAIN_LENGTH) throw new RangeError("The revision has used all of its draw keys");
  return hashTimes(seedHex, CHAIN_LENGTH - 1 - period);
}

/** Period −1 gives the commitment. */
export function earlierKey(keyHex: string, period: number, earlierPeriod: number): string {
  return hashTimes(keyHex, period - earlierPeriod);
}

/** The end of the chain, which the approved revision holds. */
export function drawCommitment(seedHex: string): string {
  return periodKey(seedHex, -1);
}

/**
 * Gives the uniform number on [0, 1) for a deployment's nth quote, from HMAC-SHA256 (RFC 2104) under a period's key.
 * It is spelt as two hashes because `createHmac` costs twice that, and more again to collect.
 */
export function drawsUnder(keyHex: string, streamId: number): (quoteNumber: number) => number {
  const padded = (pad: number) => {
    const block = Buffer.alloc(BLOCK_BYTES + DIGEST_BYTES);
    block.write(keyHex, "hex");
    return block.map((byte) => byte ^ pad) as Buffer;
  };
  const [inner, outer] = [padded(0x36), padded(0x5c)];
  return (quoteNumber) => {
    const length = BLOCK_BYTES + inner.write(`${streamId}:${quoteNumber}`, BLOCK_BYTES, "latin1");
    outer.write(hash("sha256", inner.subarray(0, length), "binary"), BLOCK_BYTES, "latin1");
    return uniformAt(hash("sha256", outer, "hex"), 0);
  };
}

/** `drawsUnder` for any period. A key can take thousands of hashes to derive, so the latest period's is kept. */
export function drawsByPeriod(keyOf: (period: number) => string, streamId: number) {
  let held: { period: number; drawFor: (quoteNumber: number) => number } | undefined;
  return (period: number, quoteNumber: number): number => {
    if (period !== held?.period) held = { period, drawFor: drawsUnder(keyOf(period), streamId) };
    return held.drawFor(quoteNumber);
  };
}

const uniformAt = (digestHex: string, start: number) => parseInt(digestHex.slice(start, start + 12), 16) / TWO_TO_48;

/** A customer's fixed places on [0, 1). Separate bytes under a separate key keep both independent of every price draw. */
export function assignmentFor(keyHex: string, customerId: string): { holdoutPlace: number; rampPlace: number } {
  const digest = hash("sha256", keyHex + customerId, "hex");
  return { holdoutPlace: uniformAt(digest, 0), rampPlace: uniformAt(digest, 12) };
}
