import { z } from "zod";
import { DAY_MS } from "@/lib/durations";
import { learnerSchema } from "@/lib/engine/learners/contract";
import { priceMinorSchema } from "@/lib/engine/money";
import type { DraftTerms } from "./draft-terms";

const share = (highest = 1) => {
  const message = `Expected a share from 0% to ${highest * 100}%`;
  return z.number().min(0, message).max(highest, message);
};
const BETA_RANGE = "Expected a slack of at least 0.01% and below 100%";
const LIFT_RANGE = "Expected a period from a second to 90 days";

/** The terms that a requester chooses. The rest come from the product, the certificate and the policy. */
export const choicesSchema = z.strictObject({
  certificateId: z.string().min(1).max(100),
  learner: learnerSchema,
  featureNames: z.array(z.string().max(100)).max(200).describe("Those that the baseline reads are always included"),
  justifications: z
    .array(z.strictObject({ feature: z.string().max(100), reason: z.string().trim().max(2_000) }))
    .max(200)
    .describe("Why each proxy may affect the price"),
  lowestMinor: priceMinorSchema,
  highestMinor: priceMinorSchema,
  stepMinor: priceMinorSchema.min(1, "The step must be above zero").describe("ε"),
  beta: z.number().min(0.0001, BETA_RANGE).lt(1, BETA_RANGE).describe("β, as a share: 0.05 is 5%"),
  allowanceMinor: z.int().min(0, "The allowance cannot be negative"),
  holdoutShare: share(0.5),
  liftPeriodMs: z
    .int()
    .min(1_000, LIFT_RANGE)
    .max(90 * DAY_MS, LIFT_RANGE),
  randomShare: share().describe("The standing share of random prices"),
  randomShareCap: share(),
  ramp: z
    .array(share())
    .min(1, "Give at least one step")
    .max(10, "Give at most 10 steps")
    .refine((steps) => steps.every((step, at) => at === 0 || step > steps[at - 1]), "Each step must be above the last")
    .describe("The share of customers at each step. 0 is shadow"),
});
export type Choices = z.infer<typeof choicesSchema>;

/** What a reviewer may change without becoming a requester. The allowance is here because it depends on β. */
export const ADJUSTABLE: string[] = ["beta", "stepMinor", "allowanceMinor"] satisfies (keyof Choices)[];

export function choicesOf(terms: DraftTerms): Choices {
  const { learner, beta, allowanceMinor, holdoutShare, liftPeriodMs, randomShare, randomShareCap, ramp } = terms;
  return {
    certificateId: terms.certificate.id,
    featureNames: terms.features.map((feature) => feature.name),
    justifications: terms.features.map(({ name, justification }) => ({ feature: name, reason: justification })),
    ...terms.ladder,
    ...{ learner, beta, allowanceMinor, holdoutShare, liftPeriodMs, randomShare, randomShareCap, ramp },
  };
}

/** `keptAllowanceMinor` is an earlier revision's, which gives way to one that is chosen or carried on. */
export type Chosen = Partial<Choices> & { keptAllowanceMinor?: number };

/** An allowance suits one certificate and β, so changing either alone lets a new one be suggested. */
export function changeChoices(previous: Choices, changes: Partial<Choices>): Chosen & { certificateId: string } {
  const given = Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined));
  const next = { ...previous, ...given };
  const samePromise = next.beta === previous.beta && next.certificateId === previous.certificateId;
  const keptAllowanceMinor = samePromise ? previous.allowanceMinor : undefined;
  return { ...next, allowanceMinor: changes.allowanceMinor, keptAllowanceMinor };
}
