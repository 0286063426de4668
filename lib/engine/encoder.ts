import { z } from "zod";
import { featureValue, levelName, type FeatureValues } from "./features";

const common = { name: z.string(), /** Whether a blank is usable, with a column of its own. */ blanks: z.boolean() };

/** Turns features into the context x. It is fitted on a log and then fixed in the revision. */
export const encoderSchema = z.strictObject({
  version: z.literal(1),
  features: z.array(
    z.discriminatedUnion("type", [
      z.strictObject({ ...common, type: z.literal("number"), low: z.number(), high: z.number() }),
      z.strictObject({ ...common, type: z.literal("boolean") }),
      z.strictObject({ ...common, type: z.literal("category"), levels: z.array(z.string()) }),
    ]),
  ),
});
export type Encoder = z.infer<typeof encoderSchema>;

/** The length of x, whose first entry is always 1. */
export function encodedWidth(encoder: Encoder): number {
  let width = 1;
  for (const feature of encoder.features) {
    width += (feature.type === "category" ? feature.levels.length : 1) + (feature.blanks ? 1 : 0);
  }
  return width;
}

/** Every entry lies in [−1, 1]. Null means that the context is unusable. */
export function encodeFeatures(encoder: Encoder, values: FeatureValues): number[] | null {
  const context = [1];
  for (const feature of encoder.features) {
    const value = featureValue(values, feature.name);
    const blank = value === null || value === "";
    if (blank && !feature.blanks) return null;
    if (feature.type === "category") {
      const level = blank ? null : levelName(value);
      for (const known of feature.levels) context.push(known === level ? 1 : 0);
    } else if (blank) {
      context.push(0);
    } else if (feature.type === "boolean") {
      if (typeof value !== "boolean") return null;
      context.push(value ? 1 : -1);
    } else {
      if (typeof value !== "number" || !Number.isFinite(value)) return null;
      const span = feature.high - feature.low;
      context.push(span > 0 ? Math.max(-1, Math.min(1, (2 * (value - feature.low)) / span - 1)) : 0);
    }
    if (feature.blanks) context.push(blank ? 1 : 0);
  }
  return context;
}
