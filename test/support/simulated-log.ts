import { baselinePrice } from "@/lib/engine/baseline";
import type { FeatureValues } from "@/lib/engine/features";
import { emptyTable, tableArrays, type LogTable } from "@/lib/logs/log-table";
import { loggingPolicySchema, policyBaseline, type LoggingPolicy } from "@/lib/logs/logging-policy";
import { seededRandom, type Random } from "@/lib/numeric/random";
import { shuffle } from "@/lib/numeric/shuffle";

const TIERS = ["basic", "plus", "pro"];
export const FEATURES = [
  { name: "tier", type: "category" },
  { name: "size", type: "number" },
];
export const BY_TIER = { kind: "table", feature: "tier", prices: { basic: 20, plus: 30, pro: 40 } };

export const arms = (chances: Record<number, number>) => ({
  kind: "arms",
  arms: Object.entries(chances).map(([price, probability]) => ({ price: Number(price), probability })),
});

/** USD, with a baseline of 30.00 and no randomization unless told otherwise. */
export function policyWith(fields = {}) {
  return loggingPolicySchema.parse({
    currency: "USD",
    priceColumn: "price",
    outcomeColumn: "bought",
    features: FEATURES,
    baseline: { kind: "constant", price: 30 },
    randomization: { kind: "none" },
    ...fields,
  });
}

/** Features by name, with whatever else a test wants to decide prices and sales by. */
type Customer = FeatureValues & { baselineMinor?: number; first?: boolean };
export type Offer = Customer & { tier: string; size: number; baselineMinor: number; priceMinor: number };
type Logger = (offer: Offer, random: Random) => { priceMinor: number; propensity?: number; drawn?: number };

interface Options {
  rows?: number;
  seed?: string | number;
  customer?: (random: Random, row: number) => Customer;
  /** The chance of a sale. */
  buys?: (offer: Offer) => number;
  /** The chance of the baseline price, where the policy does not declare it. */
  chance?: (offer: Offer) => number;
  /** Lets a logger break its policy. */
  price?: Logger;
}

export const anyTier = (random: Random) => TIERS[Math.floor(3 * random())];
const anyCustomer = (random: Random) => ({ tier: anyTier(random), size: random() });

function follow({ randomization }: LoggingPolicy, chance: (offer: Offer) => number): Logger {
  if (randomization.kind === "none") return ({ baselineMinor }) => ({ priceMinor: baselineMinor });
  if (randomization.kind === "uniform") {
    const { share, low, high } = randomization;
    return ({ baselineMinor }, random) =>
      random() < share
        ? { priceMinor: Math.round(100 * (low + (high - low) * random())), drawn: 1 }
        : { priceMinor: baselineMinor };
  }
  if (randomization.kind === "arms") {
    return (_, random) => {
      let left = random();
      const arm = randomization.arms.find(({ probability }) => (left -= probability) < 0) ?? randomization.arms[0];
      return { priceMinor: Math.round(100 * arm.price) };
    };
  }
  return (offer, random) => {
    const propensity = chance(offer);
    if (random() < propensity) return { priceMinor: offer.baselineMinor, propensity };
    return { priceMinor: offer.baselineMinor + (random() < 0.5 ? -500 : 500), propensity: (1 - propensity) / 2 };
  };
}

/** A log whose truth is known. */
export function simulatedLog(policy: LoggingPolicy, options: Options = {}): LogTable {
  const { rows = 2_000, seed = 1, buys = () => 0.5, customer = anyCustomer, chance = () => 0.3 } = options;
  const price = options.price ?? follow(policy, chance);
  const table = emptyTable({ offers: [], features: policy.features, extraStrata: [] }, rows);
  if (policy.randomization.kind === "column") table.propensity = new Float64Array(rows);
  if ("flagColumn" in policy.randomization) table.drawn = new Uint8Array(rows);
  if (policy.customerColumn) table.first = new Uint8Array(rows);
  const random = seededRandom(seed);
  const baseline = policyBaseline(policy);
  for (let row = 0; row < rows; row++) {
    const offer = customer(random, row) as Offer;
    offer.baselineMinor = table.baselineMinor[row] = baselinePrice(baseline, offer, offer.baselineMinor ?? null);
    const { priceMinor, propensity = 1, drawn = 0 } = price(offer, random);
    offer.priceMinor = table.priceMinor[row] = priceMinor;
    table.bought[row] = Number(random() < buys(offer));
    if (table.propensity) table.propensity[row] = propensity;
    if (table.drawn) table.drawn[row] = drawn;
    if (table.first) table.first[row] = Number(offer.first ?? true);
    for (const column of table.features) {
      const value = offer[column.name];
      if (column.type !== "category") column.values[row] = Number(value);
      else {
        const code = column.levels.indexOf(String(value));
        column.codes[row] = code < 0 ? column.levels.push(String(value)) - 1 : code;
      }
    }
  }
  return table;
}

/** The same records as another file would give them: rows moved, and levels met in another order. */
export function reordered(table: LogTable, seed = 1) {
  const order = Uint32Array.from({ length: table.count }, (_, row) => row);
  shuffle(order, seededRandom(seed));
  const copy = structuredClone(table);
  for (const cells of tableArrays(copy)) cells.set(Array.from(order, (row) => cells[row]));
  for (const column of copy.features.filter((feature) => feature.type === "category")) {
    column.levels.reverse();
    column.codes = column.codes.map((code) => column.levels.length - 1 - code);
  }
  return copy;
}
