import { z } from "zod";
import { priceMinorSchema } from "./money";

export const MAX_RUNGS = 2_001;

/** The corridor and the step ε. Rungs are lowest, lowest + ε, … up to the last one not above highest. */
export interface Ladder {
  lowestMinor: number;
  highestMinor: number;
  stepMinor: number;
}

export const ladderSchema = z
  .strictObject({ lowestMinor: priceMinorSchema, highestMinor: priceMinorSchema, stepMinor: priceMinorSchema.min(1) })
  .refine((ladder) => rungCount(ladder) >= 2, "The corridor must be at least one step wide")
  .refine((ladder) => rungCount(ladder) <= MAX_RUNGS, `The step is too fine: a ladder has at most ${MAX_RUNGS} rungs`);

export function rungCount(ladder: Ladder): number {
  return Math.floor((ladder.highestMinor - ladder.lowestMinor) / ladder.stepMinor) + 1;
}

export function rungPrice(ladder: Ladder, rung: number): number {
  return ladder.lowestMinor + rung * ladder.stepMinor;
}

export function rungPrices(ladder: Ladder): number[] {
  return Array.from({ length: rungCount(ladder) }, (_, rung) => rungPrice(ladder, rung));
}

export function isOnLadder(ladder: Ladder, priceMinor: number): boolean {
  const inCorridor = priceMinor >= ladder.lowestMinor && priceMinor <= ladder.highestMinor;
  return inCorridor && (priceMinor - ladder.lowestMinor) % ladder.stepMinor === 0;
}
