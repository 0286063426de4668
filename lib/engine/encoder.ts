import { z } from "zod";
import { ln } from "@/lib/numeric/portable";
import { featureValue, levelName, type FeatureValue, type FeatureValues } from "./features";
import { plainNumber, spelledBoolean, spellsBlank } from "./spellings";

const common = { name: z.string(), /** Whether a blank is usable, with a column of its own. */ blanks: z.boolean() };

/** Turns features into the context x. It is fitted on a log (lib/logs/fit-encoder.ts) and then fixed in the revision. */
export const encoderSchema = z.strictObject({
  version: z.literal(1),
  features: z.array(
    z.discriminatedUnion("type", [
      z.strictObject({
        ...common,
        type: z.literal("number"),
        /** Values are clipped to this range, which is then mapped to [−1, 1]. */
        low: z.number(),
        high: z.number(),
        /** For a long right tail: the mapping is linear in ln(1 + (value − low) / logScale), not in the value. */
        logScale: z.number().positive().optional(),
      }),
      z.strictObject({ ...common, type: z.literal("boolean") }),
      /** A level that is not listed, being rare in the log or new, is 0 in every column. */
      z.strictObject({ ...common, type: z.literal("category"), levels: z.array(z.string()) }),
    ]),
  ),
});
export type Encoder = z.infer<typeof encoderSchema>;
export type FeatureEncoder = Encoder["features"][number];

export function featureWidth(feature: FeatureEncoder): number {
  return (feature.type === "category" ? feature.levels.length : 1) + (feature.blanks ? 1 : 0);
}

/** The length of x, whose first entry is always 1. */
export function encodedWidth(encoder: Encoder): number {
  return encoder.features.reduce((width, feature) => width + featureWidth(feature), 1);
}

/** What each entry of x stands for. */
export function encodedNames(encoder: Encoder): string[] {
  const names = encoder.features.flatMap((feature) => [
    ...(feature.type === "category" ? feature.levels.map((level) => `${feature.name} = ${level}`) : [feature.name]),
    ...(feature.blanks ? [`${feature.name} is blank`] : []),
  ]);
  return ["constant", ...names];
}

/**
 * Writes one feature's entries into a zeroed context, and returns whether the cell was usable. A cell is a number,
 * 0 or 1 for a boolean, or a `levelCell`; a blank is NaN. Logs and live requests both come through here.
 */
export function encodeCell(
  feature: FeatureEncoder,
  cell: number,
  context: number[] | Float32Array | Float64Array,
  offset: number,
): boolean {
  if (Number.isNaN(cell)) {
    if (feature.blanks) context[offset + featureWidth(feature) - 1] = 1;
    return feature.blanks;
  }
  if (feature.type === "number") context[offset] = scaled(feature, cell);
  else if (feature.type === "boolean") context[offset] = 2 * cell - 1;
  else if (cell >= 0) context[offset + cell] = 1;
  return true;
}

/** A level's place among those known, −1 for any other, and NaN for a blank. */
export function levelCell(levels: string[], level: string): number {
  return level === "" ? NaN : levels.indexOf(level);
}

function scaled({ low, high, logScale }: Extract<FeatureEncoder, { type: "number" }>, value: number): number {
  if (high <= low) return 0;
  if (value <= low || value >= high) return value <= low ? -1 : 1;
  if (logScale === undefined) return (2 * (value - low)) / (high - low) - 1;
  return (2 * ln(1 + (value - low) / logScale)) / ln(1 + (high - low) / logScale) - 1;
}

/** A live value as a cell, or undefined when it is not of the feature's type. */
export function liveCell(
  feature: FeatureEncoder | { type: "number" | "boolean" },
  value: FeatureValue,
): number | undefined {
  if (value === null) return NaN;
  if (feature.type === "category") return levelCell(feature.levels, levelName(value));
  if (typeof value === "string" && spellsBlank(value)) return NaN;
  if (feature.type === "boolean") {
    const answer = spelledBoolean(value);
    return answer === undefined ? undefined : Number(answer);
  }
  const number = typeof value === "string" ? plainNumber(value) : Number(value);
  // Logs hold numbers in single precision.
  return Number.isFinite(number) ? Math.fround(number) : undefined;
}

/** Every entry lies in [−1, 1]. Null means that the context is unusable. */
export function encodeFeatures(encoder: Encoder, values: FeatureValues): number[] | null {
  const context = new Array<number>(encodedWidth(encoder)).fill(0);
  context[0] = 1;
  let offset = 1;
  for (const feature of encoder.features) {
    const cell = liveCell(feature, featureValue(values, feature.name));
    if (cell === undefined || !encodeCell(feature, cell, context, offset)) return null;
    offset += featureWidth(feature);
  }
  return context;
}
