import { z } from "zod";
import type { Ladder } from "../ladder";

/** `collect` learns nothing: it shows the baseline price, apart from the revision's standing share of draws. */
export const learnerSchema = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.literal("pooled") }),
  z.strictObject({ kind: z.literal("classic"), preset: z.enum(["practical", "theory"]) }),
  z.strictObject({ kind: z.literal("collect") }),
]);
export type Learner = z.infer<typeof learnerSchema>;

/** A model made ready to price. Both rules are replayed by verifiers, so they use portable arithmetic only. */
export interface Pricer {
  /** The μ rule. `unlearnedDraws` counts random prices already quoted that this model has not seen. */
  needsDraw(context: ArrayLike<number>, unlearnedDraws: number): boolean;
  /** A rung of the ladder, or null while the model knows too little to prefer any. */
  priceMinor(context: ArrayLike<number>): number | null;
}

/** A bin with fewer random rows than this says little on its own. */
export const THIN_BIN_ROWS = 10;

export const ROW_BASELINE = 0;
export const ROW_RANDOM = 1;
export const ROW_LEARNED = 2;

export function rowKindOf(reason: string): number {
  return reason === "random" ? ROW_RANDOM : reason === "learned" ? ROW_LEARNED : ROW_BASELINE;
}

/** Closed offers that a learner may train on, oldest first. */
export interface TrainingRows {
  count: number;
  width: number;
  /** Encoded contexts, `width` entries a row. */
  contexts: Float32Array;
  priceMinor: Float64Array;
  bought: Uint8Array;
  /** ROW_BASELINE, ROW_RANDOM or ROW_LEARNED. */
  kind: Uint8Array;
  /** For a random row, a pseudo-outcome z whose mean is the valuation clipped to the range of the draw. */
  valuationMinor: Float64Array;
}

export interface FitInput<Previous> {
  learner: Learner;
  ladder: Ladder;
  /** The log's rows. For a cold start there are none, but they still give the width. */
  log: TrainingRows;
  /** Settled live quotes. The oldest may be left out. */
  live?: TrainingRows;
  /** The model in service, and how many rows at the end of `live` it has not seen. */
  previous?: { model: Previous; newRows: number };
  /** T, which only the `theory` preset uses. */
  horizon?: number;
}

/** What a model believes about one price, for the average customer. */
export interface Belief {
  chance: number;
  low: number;
  high: number;
}
