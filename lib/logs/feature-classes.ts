import type { ClassedFeature } from "@/lib/engine/features";
import { nameWords } from "./column-names";
import type { LoggingPolicy } from "./logging-policy";

type FeatureClass = ClassedFeature["class"];

export const CLASS_LABELS: Record<FeatureClass, { label: string; hint: string }> = {
  product: { label: "Product", hint: "About what is being sold, such as its size or the basket's value" },
  market: { label: "Market", hint: "The same for everyone buying there and then, such as the country or the season" },
  personal: {
    label: "Personal",
    hint: "About this customer, such as past purchases. Some laws restrict pricing on it",
  },
  proxy: { label: "Proxy", hint: "May stand in for a protected trait, as a postcode can. It needs a justification" },
  protected: { label: "Protected", hint: "A protected trait, such as sex or age. A launch cannot price on it" },
};

const PROTECTED =
  /\b(sex|gender|female|male|age|birth\w*|dob|race|ethnic\w*|religio\w*|marital|married|disab\w*|pregnan\w*|nationality|citizen\w*|orientation|veteran)\b/;
const PROXY = /\b(zip\w*|post ?code|postal|surname|language|neighbou?rhood)\b/;

/** A starting point, never less strict than "personal": only a person can say that a feature is not about the customer. */
export function suggestedClass(name: string): FeatureClass {
  const words = nameWords(name);
  if (PROTECTED.test(words)) return "protected";
  return PROXY.test(words) ? "proxy" : "personal";
}

/** A product's features once a policy's are added. A policy never changes the class of a feature already there. */
export function withPolicyFeatures(known: ClassedFeature[], declared: LoggingPolicy["features"]): ClassedFeature[] {
  const features = new Map(known.map((feature) => [feature.name, feature]));
  for (const { name, type, class: declaredClass = suggestedClass(name), justification = "" } of declared) {
    features.set(name, { name, class: declaredClass, justification, ...features.get(name), type });
  }
  return [...features.values()];
}
