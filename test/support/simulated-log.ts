import { baselinePrice } from "@/lib/engine/baseline";
import { toMinor } from "@/lib/engine/money";
import { emptyTable, tableArrays } from "@/lib/logs/log-table";
import { loggingPolicySchema, policyBaseline } from "@/lib/logs/logging-policy";
import { seededRandom } from "@/lib/numeric/random";
import { shuffle } from "@/lib/numeric/shuffle";

export const TIERS = ["basic", "plus", "pro"];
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

/** Any tier, and a size uniform on [0, 1]. */
const anyCustomer = (random) => ({ tier: TIERS[Math.floor(3 * random())], size: random() });

/** Prices as the policy says. `chance` is that of the baseline price where the policy does not declare it. */
function follow({ randomization }, chance) {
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
      return { priceMinor: toMinor(arm.price, "USD") };
    };
  }
  return (offer, random) => {
    const propensity = chance(offer);
    if (random() < propensity) return { priceMinor: offer.baselineMinor, propensity };
    return { priceMinor: offer.baselineMinor + (random() < 0.5 ? -500 : 500), propensity: (1 - propensity) / 2 };
  };
}

/** A log with a known truth. `buys` is the chance of a sale, and `price` lets a logger break its policy. */
export function simulatedLog(policy, options = {}) {
  const { rows = 2_000, seed = 1, buys = () => 0.5, customer = anyCustomer, chance = () => 0.3 } = options;
  const price = options.price ?? follow(policy, chance);
  const { kind, flagColumn } = policy.randomization;
  const offers = [kind === "column" && "propensity", flagColumn && "drawn", policy.customerColumn && "first"];
  const table = emptyTable({ offers: offers.filter(Boolean), features: policy.features, extraStrata: [] }, rows);
  const random = seededRandom(seed);
  const baseline = policyBaseline(policy);
  for (let row = 0; row < rows; row++) {
    const offer = customer(random, row);
    offer.baselineMinor = baselinePrice(baseline, offer, offer.baselineMinor ?? null);
    const { priceMinor, propensity, drawn = 0 } = price(offer, random);
    offer.priceMinor = table.priceMinor[row] = priceMinor;
    table.baselineMinor[row] = offer.baselineMinor;
    table.bought[row] = Number(random() < buys(offer));
    if (table.propensity) table.propensity[row] = propensity;
    if (table.drawn) table.drawn[row] = drawn;
    if (table.first) table.first[row] = Number(offer.first ?? true);
    for (const column of table.features) {
      const value = offer[column.name];
      if (column.type !== "category") column.values[row] = value;
      else column.codes[row] = column.levels.includes(value) ? column.levels.indexOf(value) : column.levels.push(value) - 1;
    }
  }
  return table;
}

/** The same records as another file would give them: rows moved, and levels met in another order. */
export function reordered(table, seed = 1) {
  const order = Uint32Array.from({ length: table.count }, (_, row) => row);
  shuffle(order, seededRandom(seed));
  const copy = structuredClone(table);
  for (const cells of tableArrays(copy)) cells.set(Array.from(order, (row) => cells[row]));
  for (const column of copy.features.filter(({ type }) => type === "category")) {
    column.levels.reverse();
    column.codes = column.codes.map((code) => column.levels.length - 1 - code);
  }
  return copy;
}
