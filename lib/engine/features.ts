import { z } from "zod";

export const FEATURE_TYPES = ["number", "category", "boolean"] as const;
/** The least sensitive first. */
export const FEATURE_CLASSES = ["product", "market", "personal", "proxy", "protected"] as const;

export const featureSchema = z.object({ name: z.string().trim().min(1).max(100), type: z.enum(FEATURE_TYPES) });
export type Feature = z.infer<typeof featureSchema>;

/** A proxy may stand in for a protected trait, so using one takes a written justification. */
export const classedFeatureSchema = featureSchema.extend({
  class: z.enum(FEATURE_CLASSES),
  justification: z.string().trim().max(2_000).default(""),
});
export type ClassedFeature = z.infer<typeof classedFeatureSchema>;

export type FeatureValue = number | string | boolean | null;
/** Names come from users, so read these with `featureValue`. */
export type FeatureValues = Record<string, FeatureValue>;

export function featureValue(values: FeatureValues, name: string): FeatureValue {
  return Object.hasOwn(values, name) ? values[name] : null;
}

export function isPersonal(feature: ClassedFeature): boolean {
  return feature.class !== "product" && feature.class !== "market";
}

/** The one spelling under which a category's level is compared, in logs and live. */
export function levelName(value: string | number | boolean): string {
  const text = String(value).replaceAll("\0", "").trim().normalize("NFC").toLowerCase();
  // Spreadsheets and data frames write the level 1 as "1.0".
  return text.replace(/^(-?\d+)[.,]0$/, "$1");
}
