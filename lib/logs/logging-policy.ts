import { z } from "zod";
import { FEATURE_CLASSES, featureSchema } from "@/lib/engine/features";
import { currencySchema } from "@/lib/engine/money";
import { columnNameSchema as column } from "./column-names";
import { MAX_FEATURES, MAX_LEVELS } from "./limits";
import { declaredBaselineSchema } from "./policy-baseline";
import { policyProblems, reportProblems } from "./policy-problems";

export { policyBaseline } from "./policy-baseline";

const strata = z.array(column).max(10).optional();

const randomizationSchema = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.literal("none") }),
  z.strictObject({
    kind: z.literal("uniform"),
    /** ρ: the chance that an offer's price was drawn instead of being the baseline's. */
    share: z.number().gt(0).max(1),
    low: z.number(),
    high: z.number(),
    flagColumn: column.optional(),
  }),
  z.strictObject({
    kind: z.literal("arms"),
    arms: z
      .array(z.strictObject({ price: z.number().min(0), probability: z.number().gt(0).max(1) }))
      .min(1)
      .max(MAX_LEVELS),
  }),
  z.strictObject({
    kind: z.literal("column"),
    column,
    estimated: z.boolean().default(false),
    strata,
    /** A chance of the baseline price that every offer is known to have had. It allows the doubly robust bound. */
    leastChance: z.number().gt(0).max(1).optional(),
  }),
  z.strictObject({ kind: z.literal("unknown"), strata }),
]);
export type Randomization = z.infer<typeof randomizationSchema>;

const declaredFeatureSchema = z.strictObject({
  ...featureSchema.shape,
  /** Read only when a product is made from the policy. After that, the product's own classes count. */
  class: z.enum(FEATURE_CLASSES).optional(),
  justification: z.string().trim().max(2_000).optional(),
});

/** How a file is written, for the cases that its own contents cannot settle. */
const fileOptionsSchema = z.strictObject({
  decimalMark: z.enum([".", ","]).optional(),
  dateOrder: z.enum(["day-first", "month-first"]).optional(),
  /** A WHATWG label, such as windows-1252. */
  encoding: z.string().max(40).optional(),
  sheet: z.string().max(100).optional(),
});
export type FileOptions = z.infer<typeof fileOptionsSchema>;

const policyShape = z.strictObject({
  currency: currencySchema,
  priceColumn: column,
  outcomeColumn: column,
  /** What the outcome column's own words mean, beyond the usual spellings of yes and no. "" stands for a blank. */
  outcomeValues: z.record(z.string().max(100), z.boolean()).optional(),
  customerColumn: column.optional(),
  /** Says which of a customer's offers came first, and how old the log is. */
  timeColumn: column.optional(),
  /** Declares that rows are oldest first, which a log with returning customers needs if it has no time column. */
  inTimeOrder: z.boolean().optional(),
  features: z.array(declaredFeatureSchema).max(MAX_FEATURES).default([]),
  baseline: declaredBaselineSchema,
  randomization: randomizationSchema,
  file: fileOptionsSchema.optional(),
  description: z.string().trim().max(2_000).optional(),
});
export type LoggingPolicy = z.infer<typeof policyShape>;

/** How past prices were chosen, and where a log keeps each fact. Money is in major units. */
export const loggingPolicySchema = policyShape.superRefine((policy, context) =>
  reportProblems(policyProblems(policy), context),
);
export type LoggingPolicyInput = z.input<typeof loggingPolicySchema>;

/** The columns within which prices were assigned: those named, or else the category features. */
export function policyStrata({ features, randomization }: LoggingPolicy): string[] {
  const named = "strata" in randomization ? randomization.strata : undefined;
  return named ?? features.filter((feature) => feature.type === "category").map((feature) => feature.name);
}
