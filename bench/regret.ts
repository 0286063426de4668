// Regret on the example markets. No figure here depends on the machine.
//   npm run bench:regret [-- --seeds N] [--further] [--valuations cookstoves.csv]
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import Papa from "papaparse";
import { BENCHMARK_MARKETS, exampleMarket, FURTHER_MARKETS } from "@/lib/simulate/example-markets";
import { marketWorld } from "@/lib/simulate/market-world";
import { meanOf } from "@/lib/simulate/measure-run";
import { BENCHMARK } from "@/lib/simulate/protocol";
import { scoreMarket } from "@/lib/simulate/score-market";
import { valuationsWorld } from "@/lib/simulate/valuations-world";

const { values: flags } = parseArgs({
  options: { seeds: { type: "string", default: "10" }, further: { type: "boolean" }, valuations: { type: "string" } },
});
const seeds = Number(flags.seeds);
const rounded = (value: number | null | undefined) => Number(value?.toFixed(2));

const rows = (flags.further ? FURTHER_MARKETS : BENCHMARK_MARKETS).map((market) => {
  const world = marketWorld(market);
  const warm = scoreMarket(world, BENCHMARK, seeds);
  const cold = scoreMarket(world, { ...BENCHMARK, cold: true }, seeds);
  const classic = scoreMarket(world, { ...BENCHMARK, learner: { kind: "classic", preset: "practical" } }, seeds);
  return {
    market: market.name,
    baseline: rounded(warm.baselineRegretPercent),
    classic: rounded(classic.regretPercent),
    pooled: rounded(warm.regretPercent),
    cold: rounded(cold.regretPercent),
    draws: rounded(warm.randomizedPrices),
    coldDraws: rounded(cold.randomizedPrices),
  };
});
console.table(rows);
const means = (["baseline", "classic", "pooled", "cold"] as const).map(
  (key) => `${key} ${meanOf(rows, (row) => row[key]).toFixed(2)}%`,
);
console.log(`Mean regret: ${means.join(", ")}`);

for (const [name, allowance] of [
  ["textbook", "least"],
  ["rare-buyers", "suggested"],
] as const) {
  if (flags.further) break;
  const gate = { rule: "reserve", beta: 0.05, allowance } as const;
  const { liftPercent, forcedPercent } = scoreMarket(marketWorld(exampleMarket(name)), { ...BENCHMARK, gate }, seeds);
  console.log(
    `${name}, gate on, ${allowance} allowance: lift ${rounded(liftPercent)}%, forced ${rounded(forcedPercent)}%`,
  );
}

if (flags.valuations) {
  const { data } = Papa.parse<{ true_wtp: string }>(readFileSync(flags.valuations, "utf8"), {
    header: true,
    skipEmptyLines: true,
  });
  const ladder = { lowestMinor: 500, highestMinor: 3_500, stepMinor: 100 };
  const world = valuationsWorld(
    data.map((row) => Math.round(100 * Number(row.true_wtp))),
    ladder,
    1_200,
  );
  console.log(`Real valuations: regret ${rounded(scoreMarket(world, BENCHMARK, seeds).regretPercent)}%`);
}
