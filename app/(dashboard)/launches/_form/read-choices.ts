import { z } from "zod";
import { DAY_MS } from "@/lib/durations";
import type { Learner } from "@/lib/engine/learners/contract";
import { plainNumber } from "@/lib/engine/spellings";
import { readCertificate } from "@/lib/server/certificates/queries";
import { numberField, percentageField, toShare, typedMinor } from "../_parts/form-units";

export const LEARNERS = {
  pooled: { kind: "pooled" },
  practical: { kind: "classic", preset: "practical" },
  theory: { kind: "classic", preset: "theory" },
  collect: { kind: "collect" },
} satisfies Record<string, Learner>;

const rampField = z
  .string()
  .transform((text) =>
    text
      .split(/[\s,;%]+/)
      .filter(Boolean)
      .map(plainNumber),
  )
  .refine((steps) => !steps.some(Number.isNaN), "Give percentages with commas between them, such as 0, 10, 100")
  .transform((steps) => steps.map(toShare));

/** Fields keep the names of the terms, so that a refusal lands beside its field, but hold what a person would type. */
export const launchFormSchema = z.object({
  certificateId: z.string(),
  learner: z.enum(Object.keys(LEARNERS) as [keyof typeof LEARNERS]),
  featureNames: z.array(z.string()).default([]),
  justifications: z.record(z.string(), z.object({ feature: z.string(), reason: z.string().default("") })).default({}),
  lowestMinor: numberField,
  highestMinor: numberField,
  stepMinor: numberField,
  beta: percentageField,
  allowanceMinor: numberField.optional(),
  ramp: rampField,
  holdoutShare: percentageField,
  randomShare: percentageField,
  randomShareCap: percentageField,
  liftPeriodMs: numberField.transform((days) => Math.round(days * DAY_MS)),
  note: z.string().optional(),
});

export async function readChoices(form: z.output<typeof launchFormSchema>) {
  const { currency } = (await readCertificate(form.certificateId)).report;
  return {
    ...form,
    learner: LEARNERS[form.learner],
    justifications: Object.values(form.justifications),
    lowestMinor: typedMinor(form.lowestMinor, currency, "lowestMinor"),
    highestMinor: typedMinor(form.highestMinor, currency, "highestMinor"),
    stepMinor: typedMinor(form.stepMinor, currency, "stepMinor"),
    allowanceMinor: form.allowanceMinor && typedMinor(form.allowanceMinor, currency, "allowanceMinor"),
  };
}
