import { z } from "zod";
import { dot } from "@/lib/numeric/matrix";
import { rungPrices, type Ladder } from "../ladder";
import type { Belief, Pricer } from "./contract";
import { coverageSchema, drawRule } from "./coverage";

/** The state of Offline-to-Online VAPE: a ridge estimate of θ, and a count and a sale rate for each increment. */
export const classicModelSchema = z.strictObject({
  kind: z.literal("classic"),
  version: z.literal(1),
  liveRows: z.int().min(0),
  meanContext: z.array(z.number()).min(1),
  coverage: coverageSchema,
  /** The valuation is centre + x·θ, so that the ridge shrinks it towards the corridor and not towards zero. */
  centreMinor: z.number(),
  /** b = Σ x·(z − centre). */
  score: z.array(z.number()),
  theta: z.array(z.number()),
  /** Bin k holds increments nearest to (k − middle)·ε. */
  binRows: z.array(z.number()).min(1),
  binSales: z.array(z.number()),
  /** A bin's radius is √(confidence/N) + slack. */
  confidence: z.number(),
  slack: z.number(),
});
export type ClassicModel = z.infer<typeof classicModelSchema>;

export function valuationMinor(model: ClassicModel, contexts: ArrayLike<number>, offset = 0): number {
  return model.centreMinor + dot(model.theta, contexts, offset);
}

export function binOf(model: ClassicModel, ladder: Ladder, incrementMinor: number): number {
  const last = model.binRows.length - 1;
  return Math.max(0, Math.min(last, Math.round(incrementMinor / ladder.stepMinor) + last / 2));
}

/** The Hoeffding interval of one bin. An empty bin could be anything. */
export function binBelief(model: ClassicModel, bin: number): Belief {
  const rows = model.binRows[bin];
  if (rows === 0) return { chance: 0.5, low: 0, high: 1 };
  const chance = model.binSales[bin] / rows;
  const radius = Math.sqrt(model.confidence / rows) + model.slack;
  return { chance, low: Math.max(0, chance - radius), high: Math.min(1, chance + radius) };
}

/** Posts the rung with the highest price × upper bound. Ties go to the lower price. */
export function classicPricer(model: ClassicModel, ladder: Ladder): Pricer {
  const prices = rungPrices(ladder);
  const upper = model.binRows.map((_, bin) => binBelief(model, bin).high);
  return {
    needsDraw: drawRule(model.coverage),
    priceMinor(context) {
      if (model.coverage.draws === 0) return null;
      const valuation = valuationMinor(model, context);
      let bestMinor = prices[0];
      let bestValue = 0;
      for (const priceMinor of prices) {
        const value = priceMinor * upper[binOf(model, ladder, priceMinor - valuation)];
        if (value > bestValue) {
          bestValue = value;
          bestMinor = priceMinor;
        }
      }
      return bestMinor;
    },
  };
}
