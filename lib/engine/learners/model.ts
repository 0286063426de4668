import { z } from "zod";
import type { Ladder } from "../ladder";
import { classicModelSchema, classicPricer } from "./classic";
import type { FitInput, Pricer } from "./contract";
import { fitClassic } from "./fit-classic";
import { fitPooled } from "./pooled/fit";
import { pooledModelSchema, pooledPricer } from "./pooled/model";

export { buyChance } from "./belief";
export { describeModel, type ModelDescription } from "./describe";

/** Plain JSON, recorded whole as an event. `version` names the rule from model to price, not how it was fitted. */
export const modelSchema = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.literal("collect"), version: z.literal(1) }),
  classicModelSchema,
  pooledModelSchema,
]);
export type Model = z.infer<typeof modelSchema>;

/** With a log alone this is the warm start. It is deterministic, and it never changes its input. */
export function fitModel({ previous, ...input }: FitInput<Model>): Model {
  const { model, newRows = 0 } = previous ?? {};
  switch (input.learner.kind) {
    case "collect":
      return { kind: "collect", version: 1 };
    case "classic":
      return fitClassic({ ...input, previous: model?.kind === "classic" ? { model, newRows } : undefined });
    case "pooled":
      return fitPooled({ ...input, previous: model?.kind === "pooled" ? { model, newRows } : undefined });
  }
}

/** Validates a stored model. */
export function preparePricer(model: unknown, ladder: Ladder): Pricer {
  return pricerOf(modelSchema.parse(model), ladder);
}

export function pricerOf(model: Model, ladder: Ladder): Pricer {
  if (model.kind === "collect") return { needsDraw: () => false, priceMinor: () => null };
  return model.kind === "classic" ? classicPricer(model, ladder) : pooledPricer(model, ladder);
}

/** However long the history, a model is never more than this many rows behind, so that a shift is seen. */
const LONGEST_WAIT_ROWS = 50_000;
const GROWTH = 0.25;
const NARROW_GROWTH = 0.1;

/** `newRows` and `newDraws` count the settled quotes, and the random ones among them, that the model has not seen. */
export function refitIsDue(model: Model, newRows: number, newDraws: number): boolean {
  if (model.kind === "collect") return false;
  const { mu, draws } = model.coverage;
  // The μ rule holds back further draws until the waiting ones are learned.
  if (newDraws >= Math.max(draws / 4, 0.5 / (mu * mu))) return true;
  if (model.kind === "classic") return newRows >= Math.min(LONGEST_WAIT_ROWS, Math.max(10, model.liveRows / 50));
  const learnedRows = Math.min(model.liveRows + draws / 2, model.freshRows ?? Infinity);
  // A model that shows most customers one price learns about one rung at a time.
  const growth = model.narrow ? NARROW_GROWTH : GROWTH;
  return newRows >= Math.min(LONGEST_WAIT_ROWS, Math.max(20, learnedRows * growth));
}
