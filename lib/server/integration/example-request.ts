import { baselineFeatures, baselinePrice, highestBaselineMinor } from "@/lib/engine/baseline";
import type { FeatureEncoder } from "@/lib/engine/encoder";
import type { Feature, FeatureValue, FeatureValues } from "@/lib/engine/features";
import type { Terms } from "@/lib/engine/terms";
import { isRefusal } from "@/lib/refusal";

/** A launch's terms, or before any launch the product's own fields. */
export type Pricing = Pick<Terms, "productKey" | "currency" | "baseline" | "features"> &
  Partial<Pick<Terms, "encoder">>;

export interface ExampleRequest {
  product: string;
  currency: string;
  features: FeatureValues;
  ownPriceMinor: number;
  /** Whether each request must carry the shop's own price. */
  sendsBaseline: boolean;
}

/** Everything that a quote reads: the learner's features and the baseline's. */
export function featuresRead({ features, baseline }: Pricing): Feature[] {
  const type = baseline.kind === "table" ? "category" : "number";
  const onlyBaseline = baselineFeatures(baseline).filter((name) => !features.some((known) => known.name === name));
  return [...features, ...onlyBaseline.map((name) => ({ name, type }) as const)];
}

export function exampleRequest(pricing: Pricing): ExampleRequest {
  const { productKey: product, currency, baseline, encoder } = pricing;
  const features = Object.fromEntries(
    featuresRead(pricing).map(({ name, type }) => {
      if (baseline.kind === "table" && baseline.feature === name) return [name, baseline.prices[0].level];
      const fitted = encoder?.features.find((feature) => feature.name === name);
      return [name, fitted ? typicalValue(fitted) : { number: 1, boolean: true, category: "example" }[type]];
    }),
  );
  let ownPriceMinor = highestBaselineMinor(baseline);
  try {
    ownPriceMinor = baselinePrice(baseline, features, ownPriceMinor);
  } catch (error) {
    // A linear rule can leave its declared range at made-up values. The request's own refusal then says so.
    if (!isRefusal(error)) throw error;
  }
  return { product, currency, features, ownPriceMinor, sendsBaseline: baseline.kind === "column" };
}

function typicalValue(feature: FeatureEncoder): FeatureValue {
  if (feature.type === "boolean") return true;
  if (feature.type === "category") return feature.levels[0] ?? "example";
  return Number((feature.low + (feature.logScale ?? (feature.high - feature.low) / 2)).toPrecision(3));
}
