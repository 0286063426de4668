// How often the what-if's range holds the lift that the true market then gives. No figure here depends on the machine.
//   npm run bench:what-if [-- --seeds N] [--further] [--rows N]
import { parseArgs } from "node:util";
import { BENCHMARK_MARKETS, FURTHER_MARKETS } from "@/lib/simulate/example-markets";
import { meanOf } from "@/lib/simulate/measure-run";
import { forecastAndLift } from "@/test/support/what-if";

const { values: flags } = parseArgs({
  options: {
    seeds: { type: "string", default: "5" },
    rows: { type: "string", default: "20000" },
    further: { type: "boolean" },
  },
});
const percent = (share: number) => Number((100 * share).toFixed(1));

const rows = (flags.further ? FURTHER_MARKETS : BENCHMARK_MARKETS).map((market) => {
  const runs = Array.from({ length: Number(flags.seeds) }, (_, seed) =>
    forecastAndLift(market, Number(flags.rows), String(seed + 1)),
  );
  return {
    market: market.name,
    low: percent(meanOf(runs, (run) => run.low)),
    middle: percent(meanOf(runs, (run) => run.middle)),
    high: percent(meanOf(runs, (run) => run.high)),
    lift: percent(meanOf(runs, (run) => run.lift)),
    below: percent(meanOf(runs, (run) => Number(run.lift < run.low))),
    above: percent(meanOf(runs, (run) => Number(run.lift > run.high))),
  };
});
console.table(rows);
const [below, above] = [meanOf(rows, (row) => row.below), meanOf(rows, (row) => row.above)];
console.log(`The lift was below the range in ${below.toFixed(0)}% of runs, and above it in ${above.toFixed(0)}%.`);
