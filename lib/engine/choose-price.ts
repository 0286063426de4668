import { isOnLadder, rungCount, rungPrice } from "./ladder";
import type { Pricer } from "./learners/contract";
import type { Terms } from "./terms";

export interface Choice {
  reason: "learned" | "random" | "collecting";
  priceMinor: number;
  probability: number;
  draw: number | null;
  drawChance: number;
}

export interface ChoiceInputs {
  context: ArrayLike<number>;
  baselineMinor: number;
  unlearnedDraws: number;
  /** False when the cap on random prices is reached. */
  mayDraw: boolean;
  /** Called only if chance has a part. */
  draw: () => number;
}

/** The rule from model to price. It needs no history, so one quote replays from its own event and its model's. */
export function choosePrice(terms: Terms, pricer: Pricer, inputs: ChoiceInputs): Choice {
  const { ladder } = terms;
  const learnedMinor = pricer.priceMinor(inputs.context);
  const preferredMinor = learnedMinor ?? inputs.baselineMinor;
  const undrawn = learnedMinor === null ? "collecting" : "learned";
  const drawChance = !inputs.mayDraw
    ? 0
    : pricer.needsDraw(inputs.context, inputs.unlearnedDraws)
      ? 1
      : terms.randomShare;
  if (drawChance === 0) return { reason: undrawn, priceMinor: preferredMinor, probability: 1, draw: null, drawChance };

  // Given that it fell below the chance of a draw, the same number is uniform again and picks the rung.
  const draw = inputs.draw();
  const rungs = rungCount(ladder);
  const drawn = draw < drawChance;
  const priceMinor = drawn
    ? rungPrice(ladder, Math.min(rungs - 1, Math.floor((draw / drawChance) * rungs)))
    : preferredMinor;
  const probability =
    (isOnLadder(ladder, priceMinor) ? drawChance / rungs : 0) + (priceMinor === preferredMinor ? 1 - drawChance : 0);
  return { reason: drawn ? "random" : undrawn, priceMinor, probability, draw, drawChance };
}
