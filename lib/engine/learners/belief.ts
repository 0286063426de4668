import type { Ladder } from "../ladder";
import { binBelief, binOf, valuationMinor } from "./classic";
import type { Belief } from "./contract";
import type { Model } from "./model";
import { lookUp, placeOn } from "./pooled/model";

/** The chance of a sale with a band of about 95%, or null while the model has no view. */
export function beliefAt(model: Model, ladder: Ladder, context: ArrayLike<number>, priceMinor: number): Belief | null {
  if (model.kind === "collect") return null;
  if (model.kind === "classic") {
    if (model.coverage.draws === 0) return null;
    return binBelief(model, binOf(model, ladder, priceMinor - valuationMinor(model, context)));
  }
  if (model.curves.length === 0) return null;
  let chance = 0;
  let error = 0;
  for (const curve of model.curves) {
    const place = placeOn(curve, ladder, context, priceMinor);
    chance += curve.weight * lookUp(curve.chance, place);
    error += curve.weight * lookUp(curve.error, place);
  }
  return { chance, low: Math.max(0, chance - 2 * error), high: Math.min(1, chance + 2 * error) };
}

export function buyChance(model: Model, ladder: Ladder, context: ArrayLike<number>, priceMinor: number): number | null {
  return beliefAt(model, ladder, context, priceMinor)?.chance ?? null;
}
