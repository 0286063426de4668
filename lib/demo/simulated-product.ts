import { csvFile } from "@/lib/csv";
import type { ClassedFeature } from "@/lib/engine/features";
import type { LoggingPolicyInput } from "@/lib/logs/logging-policy";
import { seededRandom, type Random } from "@/lib/numeric/random";
import { drawFeatures, marketChance, marketIndex, type Market } from "@/lib/simulate/market";

/** A made-up product, sold in dollars to a simulated market at one baseline price. */
export interface SimulatedProduct {
  key: string;
  name: string;
  market: Market;
  /** One for each of the market's slopes, with the range that its −1 to 1 is shown as. */
  features: { name: string; class: ClassedFeature["class"]; low: number; high: number }[];
  offersPerDay: number;
  windowMs: number;
  unitCostMinor?: number;
}

const LOG_ROWS = 20_000;
const LOGGED_RANDOM_SHARE = 0.1;

const toCents = (value: number) => Math.round(value * 100) / 100;

/** One person. Whether they buy at a price never changes, so a refuser who returns refuses again. */
export function simulatedShopper({ market, features }: SimulatedProduct, random: Random) {
  const context = drawFeatures(market, random);
  const [index, reluctance] = [marketIndex(market, context), random()];
  const shown = features.map(({ name, low, high }, at) => [
    name,
    toCents(low + ((context[at] + 1) / 2) * (high - low)),
  ]);
  return {
    features: Object.fromEntries(shown) as Record<string, number>,
    buysAt: (price: number) => reluctance < marketChance(market, index, price),
  };
}

export function simulatedPolicy({ market, features }: SimulatedProduct): LoggingPolicyInput {
  return {
    description: "Simulated: one baseline price, with a share of offers drawn evenly over a range.",
    currency: "USD",
    priceColumn: "price",
    outcomeColumn: "bought",
    features: features.map((feature) => ({ name: feature.name, type: "number", class: feature.class })),
    baseline: { kind: "constant", price: market.baseline.intercept },
    randomization: {
      kind: "uniform",
      share: LOGGED_RANDOM_SHARE,
      low: market.floor,
      high: market.ceiling,
      flagColumn: "drawn",
    },
  };
}

/** The CSV that `simulatedPolicy` describes. */
export function simulatedLog(product: SimulatedProduct, count = LOG_ROWS): string {
  const { floor, ceiling, baseline } = product.market;
  const random = seededRandom(`log of ${product.key}`);
  const rows = Array.from({ length: count }, () => {
    const shopper = simulatedShopper(product, random);
    const drawn = random() < LOGGED_RANDOM_SHARE;
    const price = drawn ? toCents(floor + random() * (ceiling - floor)) : baseline.intercept;
    return [...Object.values(shopper.features), price, Number(drawn), Number(shopper.buysAt(price))];
  });
  return csvFile([...product.features.map((feature) => feature.name), "price", "drawn", "bought"], rows);
}
