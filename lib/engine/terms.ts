import { z } from "zod";
import { DAY_MS } from "@/lib/durations";
import { baselineSchema } from "./baseline";
import { encoderSchema } from "./encoder";
import { classedFeatureSchema } from "./features";
import { ladderSchema } from "./ladder";
import { learnerSchema } from "./learners/contract";
import { currencySchema } from "./money";

const share = z.number().min(0).max(1);

/** Everything that affects price. A revision's hash is the hash of its terms. */
export const termsSchema = z.strictObject({
  productKey: z.string(),
  currency: currencySchema,
  certificate: z.strictObject({
    id: z.string(),
    hash: z.string(),
    /** R̲0, for each customer's first offer. */
    lowerBoundMinor: z.number().positive(),
    /** The same bound for later offers, where the log has enough of them. */
    laterLowerBoundMinor: z.number().positive().nullable(),
    expiresAtMs: z.int(),
  }),
  baseline: baselineSchema,
  features: z.array(classedFeatureSchema),
  encoder: encoderSchema,
  learner: learnerSchema,
  /** The hash of the warm start, which is the first model served. */
  warmStartHash: z.string(),
  ladder: ladderSchema,
  beta: z.number().gt(0).lt(1),
  delta: z.number().gt(0).lt(1),
  allowanceMinor: z.int().min(0),
  windowMs: z
    .int()
    .min(1_000)
    .max(30 * DAY_MS),
  holdoutShare: z.number().min(0).max(0.5),
  /** Lift is revenue per customer over this long from their first quote. */
  liftPeriodMs: z
    .int()
    .min(1_000)
    .max(90 * DAY_MS),
  /** The standing share of admitted quotes that are drawn at random. */
  randomShare: share,
  /** No draw is made that would take random prices above this share of the revision's quotes. */
  randomShareCap: share,
  /** The share of customers included at each step. A step of 0 is shadow. */
  ramp: z.array(share).min(1).max(10),
  policyVersion: z.int(),
  drawCommitment: z.string(),
});
export type Terms = z.infer<typeof termsSchema>;
