import { csvFile } from "@/lib/csv";
import { seededRandom } from "@/lib/numeric/random";
import type { LoggingPolicy } from "./logging-policy";

const REGIONS = ["north", "south", "west"];
const ARMS = [24, 27, 30, 33, 36].map((price) => ({ price, probability: price === 30 ? 0.6 : 0.1 }));
/** One slot for each tenth of probability. */
const PRICE_SLOTS = ARMS.flatMap(({ price, probability }) => Array<number>(Math.round(probability * 10)).fill(price));
const GAP_MS = 90_000;

export const SAMPLE_POLICY: LoggingPolicy = {
  currency: "USD",
  priceColumn: "price",
  outcomeColumn: "bought",
  customerColumn: "customer",
  timeColumn: "offered_at",
  features: [
    { name: "region", type: "category", class: "market" },
    { name: "basket", type: "number", class: "product" },
    { name: "member", type: "boolean", class: "personal" },
  ],
  baseline: { kind: "constant", price: 30 },
  randomization: { kind: "arms", arms: ARMS },
  description: "A simulated price test",
};

/** Simulated shoppers under `SAMPLE_POLICY`. Each buys when the price is at most a valuation with logistic noise. */
export function sampleOffers(count: number, seed = "sample", endMs = Date.UTC(2026, 0, 1)) {
  const random = seededRandom(seed);
  const pick = <Item>(items: Item[]) => items[Math.floor(random() * items.length)];
  return Array.from({ length: count }, (_, index) => {
    const [region, price] = [pick(REGIONS), pick(PRICE_SLOTS)];
    const [basket, member, chance] = [Math.round(1_000 + 8_000 * random()) / 100, random() < 0.3, random()];
    const valuation = 22 + basket / 6 + (region === "west" ? 3 : 0) + (member ? 2 : 0);
    const bought = price <= valuation + 3 * Math.log(chance / (1 - chance));
    const offered_at = new Date(endMs - (count - index) * GAP_MS).toISOString();
    return { customer: `customer-${index + 1}`, offered_at, region, basket, member, price, bought };
  });
}

/** A certificate expires some months after its newest offer, so a log that is meant to launch should end now. */
export function sampleCsv(count = 5_000, endMs?: number): string {
  const offers = sampleOffers(count, "sample", endMs);
  return csvFile(Object.keys(offers[0]), offers.map(Object.values));
}
