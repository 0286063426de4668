import { rungPrices, type Ladder } from "@/lib/engine/ladder";
import type { World } from "./world";

/** Buyers drawn with replacement from real valuations, with no features. The best price is the best rung for all. */
export function valuationsWorld(valuationsMinor: number[], ladder: Ladder, baselineMinor: number): World {
  const shares = new Map<number, number>();
  const chanceAt = (priceMinor: number) => {
    const share =
      shares.get(priceMinor) ?? valuationsMinor.filter((value) => value >= priceMinor).length / valuationsMinor.length;
    shares.set(priceMinor, share);
    return share;
  };
  const bestMinor = Math.max(...rungPrices(ladder).map((priceMinor) => priceMinor * chanceAt(priceMinor)));
  return {
    ladder,
    width: 1,
    highestBaselineMinor: baselineMinor,
    visit: (random) => ({
      context: [1],
      baselineMinor,
      reluctance: random(),
      chanceAt,
      bestRevenueMinor: () => bestMinor,
    }),
  };
}
