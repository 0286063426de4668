import { z } from "zod";
import { dot } from "@/lib/numeric/matrix";
import { ln } from "@/lib/numeric/portable";
import { rungPrices, type Ladder } from "../../ladder";
import type { Pricer } from "../contract";
import { coverageSchema, drawRule } from "../coverage";

/**
 * Features add to the valuation (`linear`) or multiply it (`log`). `rounded` is `linear` for people who hold round
 * amounts in mind, so that demand drops just past each one.
 */
export const SCALES = ["linear", "log", "rounded"] as const;
export type Scale = (typeof SCALES)[number];

const table = z.array(z.number()).min(2);

/** A demand curve over the increment, scaled price − x·θ, tabulated at `start`, `start + spacing`, … */
const curveSchema = z.strictObject({
  scale: z.enum(SCALES),
  weight: z.number().min(0).max(1),
  theta: z.array(z.number()),
  thetaError: z.array(z.number()),
  start: z.number(),
  spacing: z.number().positive(),
  chance: table,
  error: table,
  optimistic: table,
  rows: table,
});
export type Curve = z.infer<typeof curveSchema>;

export const pooledModelSchema = z.strictObject({
  kind: z.literal("pooled"),
  version: z.literal(1),
  liveRows: z.int().min(0),
  meanContext: z.array(z.number()).min(1),
  coverage: coverageSchema,
  /** Empty until there are enough random rows to tell price from features. */
  curves: z.array(curveSchema).max(SCALES.length),
  /** θ on each scale that has lost, where its next hearing starts. */
  dropped: z.array(curveSchema.pick({ scale: true, theta: true })),
  /** Whether most customers get the same price, so that live rows say little about any other. */
  narrow: z.boolean(),
  /** When demand has moved, only this many of the newest rows describe it. */
  freshRows: z.int().min(0).nullable(),
  /** False once baseline rows have disagreed with the others. */
  trustsBaseline: z.boolean(),
});
export type PooledModel = z.infer<typeof pooledModelSchema>;

/** Prices below this share of the ceiling count as it on the log scale, where zero has no place. */
const LEAST_LOG_SHARE = 0.002;
/** On the `rounded` scale, the share of people who round. */
const ROUNDING_SHARE = 0.4;

/** A price with no unit, so that nothing downstream depends on the currency or the size of prices. */
export function scaledPrice(scale: Scale, ladder: Ladder, priceMinor: number, log = ln): number {
  const share = priceMinor / ladder.highestMinor;
  if (scale !== "rounded") return scale === "linear" ? share : log(Math.max(share, LEAST_LOG_SHARE)) / 2;
  // Someone who rounds accepts every price up to the next round amount, if their valuation is nearer to it than not.
  const roundMinor = roundAmountMinor(ladder);
  const acceptedFromMinor = (Math.ceil(priceMinor / roundMinor) - 0.5) * roundMinor;
  return share + (ROUNDING_SHARE * (acceptedFromMinor - priceMinor)) / ladder.highestMinor;
}

/** The largest of 1, 5, 10, 50, … that goes into the ceiling at least six times. */
export function roundAmountMinor(ladder: Ladder): number {
  let power = 1;
  while (60 * power <= ladder.highestMinor) power *= 10;
  return 30 * power <= ladder.highestMinor ? 5 * power : power;
}

/** Where an offer falls in a curve's tables. */
export function placeOn(curve: Curve, ladder: Ladder, context: ArrayLike<number>, priceMinor: number): number {
  return (scaledPrice(curve.scale, ladder, priceMinor) - dot(curve.theta, context) - curve.start) / curve.spacing;
}

/** Interpolates a table. It is flat before its start. Past its end, where no sale was ever near, it is zero. */
export function lookUp(values: ArrayLike<number>, place: number): number {
  if (place <= 0) return values[0];
  const node = Math.floor(place);
  return node >= values.length - 1 ? 0 : values[node] + (place - node) * (values[node + 1] - values[node]);
}

/** Posts the rung with the highest price × optimistic chance on any curve. Ties go to the lower price. */
export function pooledPricer(model: PooledModel, ladder: Ladder): Pricer {
  return { needsDraw: drawRule(model.coverage), priceMinor: priceRule(model.curves, ladder) };
}

/** On the `rounded` scale only the last rung up to each round amount can hide a peak, so only those are explored. */
function tablesByRung(curve: Curve, ladder: Ladder): Float64Array[] {
  const [plain, optimistic] = [curve.chance, curve.optimistic].map((values) => Float64Array.from(values));
  const roundMinor = roundAmountMinor(ladder);
  return rungPrices(ladder).map((priceMinor) => {
    const isLast = Math.ceil((priceMinor + ladder.stepMinor) / roundMinor) > Math.ceil(priceMinor / roundMinor);
    return curve.scale !== "rounded" || isLast ? optimistic : plain;
  });
}

export function priceRule(fitted: Curve[], ladder: Ladder): Pricer["priceMinor"] {
  const prices = Float64Array.from(rungPrices(ladder));
  const chances = new Float64Array(prices.length);
  const curves = fitted.map((curve) => ({
    theta: Float64Array.from(curve.theta, (effect) => effect / curve.spacing),
    places: prices.map((price) => (scaledPrice(curve.scale, ladder, price) - curve.start) / curve.spacing),
    tables: tablesByRung(curve, ladder),
  }));
  return (context) => {
    if (curves.length === 0) return null;
    chances.fill(0);
    for (const { theta, places, tables } of curves) {
      const shift = dot(theta, context);
      for (let rung = 0; rung < places.length; rung++) {
        const chance = lookUp(tables[rung], places[rung] - shift);
        if (chance > chances[rung]) chances[rung] = chance;
      }
    }
    let best = 0;
    for (let rung = 1; rung < prices.length; rung++) {
      if (prices[rung] * chances[rung] > prices[best] * chances[best]) best = rung;
    }
    return prices[best];
  };
}
