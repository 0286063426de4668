import { z } from "zod";
import { baselineSchema, type Baseline } from "@/lib/engine/baseline";
import { classedFeatureSchema, type ClassedFeature } from "@/lib/engine/features";
import { priceMinorSchema } from "@/lib/engine/money";
import { termsSchema } from "@/lib/engine/terms";
import { canonicalJson } from "@/lib/ledger/canonical";
import { declaredBaseline, policyBaseline } from "@/lib/logs/policy-baseline";
import { pricingProblems } from "@/lib/logs/policy-problems";
import { Refusal } from "@/lib/refusal";

export const productKeySchema = z
  .string()
  .regex(/^[a-z0-9][a-z0-9_-]{0,62}$/, "Use up to 63 lower-case letters, digits, hyphens and underscores")
  .refine((key) => key !== "new", '"new" is reserved');

/** What can be changed after a product is made. Its key and currency cannot. */
export const productFieldsSchema = z.strictObject({
  name: z.string().trim().min(1, "Give the product a name").max(100),
  features: z.array(classedFeatureSchema).max(200),
  baseline: baselineSchema,
  unitCostMinor: priceMinorSchema.nullable(),
  offersPerDay: z.number().min(1).max(1e9),
  windowMs: termsSchema.shape.windowMs,
});

/** The stored text of a product's features and baseline, once they are known to agree. */
export function storedPricing(currency: string, features: ClassedFeature[], given: Baseline) {
  const baseline = declaredBaseline(given, currency);
  for (const [field, message] of pricingProblems({ currency, features, baseline })) {
    throw new Refusal("invalid", `${field}: ${message}`, field);
  }
  return { features: canonicalJson(features), baseline: canonicalJson(policyBaseline({ currency, baseline })) };
}
