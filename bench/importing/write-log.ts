import { closeSync, openSync, writeSync } from "node:fs";
import type { LoggingPolicyInput } from "@/lib/logs/logging-policy";
import { seededRandom } from "@/lib/numeric/random";

const BASELINES = { basic: 19.99, plus: 29.99, pro: 49.99 };
const TIERS = Object.entries(BASELINES);
const REGIONS = ["North", "South", "East", "West", "Île-de-France"];
const BLOCK_ROWS = 10_000;

/** The hardest ordinary case: customers who return, times, six features, and a propensity that varies by row. */
export const BENCH_POLICY: LoggingPolicyInput = {
  currency: "USD",
  priceColumn: "price",
  outcomeColumn: "bought",
  customerColumn: "customer",
  timeColumn: "offered_at",
  features: [
    { name: "tier", type: "category" },
    { name: "region", type: "category" },
    { name: "basket", type: "number" },
    { name: "income", type: "number" },
    { name: "visits", type: "number" },
    { name: "member", type: "boolean" },
  ],
  baseline: { kind: "table", feature: "tier", prices: BASELINES },
  randomization: { kind: "column", column: "propensity" },
};

/** Writes a simulated CSV log that ends at `endMs`, and returns its size in bytes. */
export function writeLog(path: string, rows: number, endMs: number): number {
  const random = seededRandom(rows);
  const below = (limit: number) => Math.floor(limit * random());
  const file = openSync(path, "w");
  let bytes = writeSync(file, "customer,offered_at,tier,region,basket,income,visits,member,price,bought,propensity\n");
  for (let start = 0; start < rows; start += BLOCK_ROWS) {
    const minute = new Date(endMs - (rows - start) * 100).toISOString().slice(0, 17);
    let text = "";
    for (let row = start; row < Math.min(rows, start + BLOCK_ROWS); row++) {
      const [tier, baseline] = TIERS[below(3)];
      const [basket, member] = [below(20_000) / 100, random() < 0.3];
      const chance = member ? 0.6 : 0.8;
      const step = random() < chance ? 0 : [-4, -2, 2, 4][below(4)];
      const bought = random() < 0.3 + basket / 1_000 - step / 40;
      const income = random() < 0.1 ? "" : Math.round(20_000 / Math.sqrt(1 - random()));
      const offer = `${(baseline + step).toFixed(2)},${bought ? 1 : 0},${step === 0 ? chance : member ? 0.1 : 0.05}`;
      const context = `${tier},${REGIONS[below(5)]},${basket},${income},${below(30)},${member ? "yes" : "no"}`;
      text += `c-${below(5 * rows)},${minute}${10 + below(50)}Z,${context},${offer}\n`;
    }
    bytes += writeSync(file, text);
  }
  closeSync(file);
  return bytes;
}
