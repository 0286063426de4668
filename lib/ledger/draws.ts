import { createHmac, hash } from "node:crypto";
import { DAY_MS } from "@/lib/durations";

export const PERIOD_MS = DAY_MS;
/** Ten years of daily keys, far longer than any certificate lives. */
const CHAIN_LENGTH = 3_660;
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

/** The uniform number on [0, 1) for a deployment's nth quote. */
export function drawFor(key: Uint8Array, streamId: number, quoteNumber: number): number {
  return createHmac("sha256", key).update(`${streamId}:${quoteNumber}`).digest().readUIntBE(0, 6) / TWO_TO_48;
}

/** A customer's fixed places on [0, 1). Separate bytes under a separate key keep both independent of every price draw. */
export function assignmentFor(keyHex: string, customerId: string): { holdoutPlace: number; rampPlace: number } {
  const digest = hash("sha256", keyHex + customerId, "hex");
  return {
    holdoutPlace: parseInt(digest.slice(0, 12), 16) / TWO_TO_48,
    rampPlace: parseInt(digest.slice(12, 24), 16) / TWO_TO_48,
  };
}
