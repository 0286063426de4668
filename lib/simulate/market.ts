import { z } from "zod";
import { rungCount, MAX_RUNGS, type Ladder } from "@/lib/engine/ladder";
import { sigmoid } from "@/lib/numeric/logistic";
import { dot } from "@/lib/numeric/matrix";
import type { Random } from "@/lib/numeric/random";

const affine = { intercept: z.number(), slopes: z.array(z.number()).max(200).default([]) };
const noisePart = z.object({
  weight: z.number().positive(),
  shape: z.enum(["uniform", "logistic"]),
  centre: z.number(),
  width: z.number().positive(),
});

/**
 * A made-up market, in major units. Each feature is uniform on [−1, 1]. A visitor is a shopper with chance `shoppers`,
 * and buys when the price (its logarithm, on the `log` scale) is at most intercept + slopes·features + noise.
 */
export const marketSchema = z
  .object({
    name: z.string().min(1),
    floor: z.number().min(0),
    ceiling: z.number().positive().max(1e9),
    step: z.number().min(1e-6),
    baseline: z.object(affine),
    valuation: z.object({ scale: z.enum(["linear", "log"]).default("linear"), ...affine }),
    noise: z.array(noisePart).min(1).max(20),
    shoppers: z.number().gt(0).max(1).default(1),
  })
  .refine((market) => rungCount(marketLadder(market)) >= 2, {
    path: ["ceiling"],
    message: "The ceiling must be at least one step above the floor",
  })
  .refine((market) => rungCount(marketLadder(market)) <= MAX_RUNGS, {
    path: ["step"],
    message: `The step is too fine: a ladder has at most ${MAX_RUNGS} rungs`,
  })
  .refine((market) => Math.abs(market.noise.reduce((sum, part) => sum + part.weight, 0) - 1) < 0.011, {
    path: ["noise"],
    message: "The weights must add up to 1",
  })
  .refine((market) => market.baseline.slopes.length <= market.valuation.slopes.length, {
    path: ["baseline", "slopes"],
    message: "There are more slopes than the valuation has features",
  });
export type Market = z.infer<typeof marketSchema>;

type Corridor = { floor: number; ceiling: number; step: number };

/** Minor units to the major: cents, unless the corridor needs finer ones. */
export function marketUnit({ floor, ceiling, step }: Corridor): number {
  const isWhole = (value: number) => Math.abs(value - Math.round(value)) < 1e-6;
  const fits = (unit: number) => isWhole(floor * unit) && isWhole(step * unit) && ceiling * unit >= 1_000;
  return [100, 1e3, 1e4, 1e5, 1e6, 1e7].find(fits) ?? 1e8;
}

export function marketLadder(market: Corridor): Ladder {
  const toMinor = (major: number) => Math.round(major * marketUnit(market));
  return { lowestMinor: toMinor(market.floor), highestMinor: toMinor(market.ceiling), stepMinor: toMinor(market.step) };
}

export function drawFeatures(market: Market, random: Random): number[] {
  return market.valuation.slopes.map(() => 2 * random() - 1);
}

/** In major units, and never below zero. */
export function marketBaseline(market: Market, features: ArrayLike<number>): number {
  return Math.max(0, market.baseline.intercept + dot(market.baseline.slopes, features));
}

/** intercept + slopes·features. */
export function marketIndex(market: Market, features: ArrayLike<number>): number {
  return market.valuation.intercept + dot(market.valuation.slopes, features);
}

/** The chance that a visitor with this index buys at a price in major units. */
export function marketChance(market: Market, index: number, price: number): number {
  const gap = (market.valuation.scale === "log" ? Math.log(price) : price) - index;
  let chance = 0;
  for (const { weight, shape, centre, width } of market.noise) {
    const standard = (gap - centre) / width;
    chance += weight * (shape === "uniform" ? Math.max(0, Math.min(1, (1 - standard) / 2)) : sigmoid(-standard));
  }
  return market.shoppers * chance;
}
