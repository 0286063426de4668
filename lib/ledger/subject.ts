import { baselinePrice } from "@/lib/engine/baseline";
import { encodeFeatures } from "@/lib/engine/encoder";
import type { FeatureValues } from "@/lib/engine/features";
import type { Offer } from "@/lib/engine/quote";
import type { Terms } from "@/lib/engine/terms";
import { assignmentFor } from "./draws";

/** A quote's personal data. It is stored beside the trail, where it can be erased; the event holds only its hash. */
export interface Subject {
  /** The caller's own baseline price, when the baseline is of kind `column`. */
  baselineMinor: number | null;
  customerId: string;
  features: FeatureValues;
  jurisdiction: string | null;
  optOut: boolean;
  /** Keeps the hash from being guessed once the rest is erased. */
  salt: string;
}

/** What the engine needs to know of a customer. `commitment` is the SHA-256 of the subject's stored JSON text. */
export function offerFor(terms: Terms, assignmentKey: string, subject: Subject, commitment: string): Offer {
  const { holdoutPlace, rampPlace } = assignmentFor(assignmentKey, subject.customerId);
  return {
    baselineMinor: baselinePrice(terms.baseline, subject.features, subject.baselineMinor),
    commitment,
    context: encodeFeatures(terms.encoder, subject.features),
    holdoutPlace,
    jurisdiction: subject.jurisdiction,
    optOut: subject.optOut,
    rampPlace,
  };
}
