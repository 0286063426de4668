import { z } from "zod";
import type { Baseline } from "@/lib/engine/baseline";
import { levelName } from "@/lib/engine/features";
import { minorPerMajor, toMajor, toMinor } from "@/lib/engine/money";
import { columnNameSchema } from "./column-names";

const price = z.number().min(0);

/** The baseline as people write it, in major units. */
export const declaredBaselineSchema = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.literal("constant"), price }),
  z.strictObject({ kind: z.literal("table"), feature: columnNameSchema, prices: z.record(z.string(), price) }),
  z.strictObject({
    kind: z.literal("linear"),
    intercept: z.number(),
    slopes: z.record(z.string(), z.number()),
    highest: price,
  }),
  z.strictObject({ kind: z.literal("column"), column: columnNameSchema, highest: price }),
]);
export type DeclaredBaseline = z.infer<typeof declaredBaselineSchema>;

const byText = (left: string, right: string) => (left < right ? -1 : Number(left > right));

/** The engine's form, in minor units. Entries are sorted, so that equal rules have equal canonical text. */
export function policyBaseline({ currency, baseline }: { currency: string; baseline: DeclaredBaseline }): Baseline {
  const minor = (major: number) => toMinor(major, currency);
  switch (baseline.kind) {
    case "constant":
      return { kind: "constant", priceMinor: minor(baseline.price) };
    case "table": {
      const prices = Object.entries(baseline.prices)
        .map(([level, major]) => ({ level: levelName(level), priceMinor: minor(major) }))
        .sort((left, right) => byText(left.level, right.level));
      return { kind: "table", feature: baseline.feature, prices };
    }
    case "linear": {
      const unrounded = (major: number) => withoutNoise(major * minorPerMajor(currency));
      const slopes = Object.entries(baseline.slopes)
        .map(([feature, slope]) => ({ feature, slopeMinor: unrounded(slope) }))
        .sort((left, right) => byText(left.feature, right.feature));
      const interceptMinor = unrounded(baseline.intercept);
      return { kind: "linear", interceptMinor, slopes, highestMinor: minor(baseline.highest) };
    }
    case "column":
      return { kind: "column", highestMinor: minor(baseline.highest) };
  }
}

/** The inverse of `policyBaseline`. A product does not know which column of a log holds its baseline price. */
export function declaredBaseline(baseline: Baseline, currency: string, column = "baseline_price"): DeclaredBaseline {
  const major = (minor: number) => withoutNoise(toMajor(minor, currency));
  switch (baseline.kind) {
    case "constant":
      return { kind: "constant", price: major(baseline.priceMinor) };
    case "table": {
      const prices = Object.fromEntries(baseline.prices.map((entry) => [entry.level, major(entry.priceMinor)]));
      return { kind: "table", feature: baseline.feature, prices };
    }
    case "linear": {
      const slopes = Object.fromEntries(baseline.slopes.map((slope) => [slope.feature, major(slope.slopeMinor)]));
      const [intercept, highest] = [major(baseline.interceptMinor), major(baseline.highestMinor)];
      return { kind: "linear", intercept, slopes, highest };
    }
    case "column":
      return { kind: "column", column, highest: major(baseline.highestMinor) };
  }
}

/** 0.07 × 100 is 7.000000000000001, which would make a rule differ from itself after a round trip. */
function withoutNoise(value: number): number {
  return Number(value.toPrecision(15));
}
