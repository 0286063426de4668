import { z } from "zod";
import { Refusal } from "@/lib/refusal";
import { featureValue, levelName, type FeatureValues } from "./features";
import { priceMinorSchema } from "./money";

/** The pricing rule in use before any learning, in minor units. */
export const baselineSchema = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.literal("constant"), priceMinor: priceMinorSchema }),
  z.strictObject({
    kind: z.literal("table"),
    feature: z.string(),
    /** Levels are spelled as `levelName` gives them. */
    prices: z.array(z.strictObject({ level: z.string(), priceMinor: priceMinorSchema })).min(1),
  }),
  z.strictObject({
    kind: z.literal("linear"),
    interceptMinor: z.number(),
    slopes: z.array(z.strictObject({ feature: z.string(), slopeMinor: z.number() })),
    highestMinor: priceMinorSchema,
  }),
  z.strictObject({ kind: z.literal("column"), highestMinor: priceMinorSchema }),
]);
export type Baseline = z.infer<typeof baselineSchema>;

export function highestBaselineMinor(baseline: Baseline): number {
  if (baseline.kind === "constant") return baseline.priceMinor;
  if (baseline.kind === "table") return Math.max(...baseline.prices.map((entry) => entry.priceMinor));
  return baseline.highestMinor;
}

/** Whether the rule gives this price to anyone. */
export function isPossibleBaseline(baseline: Baseline, priceMinor: number): boolean {
  if (baseline.kind === "constant") return priceMinor === baseline.priceMinor;
  if (baseline.kind === "table") return baseline.prices.some((entry) => entry.priceMinor === priceMinor);
  return Number.isInteger(priceMinor) && priceMinor >= 0 && priceMinor <= baseline.highestMinor;
}

/** The features that the rule reads. */
export function baselineFeatures(baseline: Baseline): string[] {
  if (baseline.kind === "table") return [baseline.feature];
  return baseline.kind === "linear" ? baseline.slopes.map((slope) => slope.feature) : [];
}

/** Refuses when the rule gives no price for these features, or one outside what it declared. */
export function baselinePrice(baseline: Baseline, features: FeatureValues, sentMinor: number | null): number {
  switch (baseline.kind) {
    case "constant":
      return baseline.priceMinor;
    case "table": {
      const value = featureValue(features, baseline.feature);
      const level = value === null ? null : levelName(value);
      const entry = baseline.prices.find((candidate) => candidate.level === level);
      if (entry) return entry.priceMinor;
      const problem = value === null ? "it is blank" : `it has no price for "${value}"`;
      throw new Refusal(
        "invalid",
        `The baseline depends on ${baseline.feature}, but ${problem}`,
        `features.${baseline.feature}`,
      );
    }
    case "linear": {
      let priceMinor = baseline.interceptMinor;
      for (const { feature, slopeMinor } of baseline.slopes) {
        const value = featureValue(features, feature);
        if (typeof value !== "number" && typeof value !== "boolean") {
          throw new Refusal("invalid", `The baseline needs a number for ${feature}`, `features.${feature}`);
        }
        priceMinor += slopeMinor * Number(value);
      }
      return withinDeclared(Math.round(priceMinor), baseline.highestMinor, "features");
    }
    case "column":
      if (sentMinor === null)
        throw new Refusal("invalid", "This product needs the baseline price with each offer", "baselineMinor");
      return withinDeclared(sentMinor, baseline.highestMinor, "baselineMinor");
  }
}

function withinDeclared(priceMinor: number, highestMinor: number, field: string): number {
  if (priceMinor >= 0 && priceMinor <= highestMinor) return priceMinor;
  const message = `The baseline price of ${priceMinor} minor units is outside the declared 0 to ${highestMinor}`;
  throw new Refusal("invalid", message, field);
}
