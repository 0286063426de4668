// The engine's speed on one core, by CPU time.
//   npm run bench:engine [-- PEER_ROUNDS_A_SECOND]
import { fitModel, pricerOf } from "@/lib/engine/learners/model";
import { appendRow, emptyRows } from "@/lib/engine/learners/rows";
import { ROW_LEARNED, ROW_RANDOM } from "@/lib/engine/learners/contract";
import { step } from "@/lib/engine/step";
import { formatNumber } from "@/lib/format";
import { seededRandom } from "@/lib/numeric/random";
import { exampleMarket } from "@/lib/simulate/example-markets";
import { marketWorld } from "@/lib/simulate/market-world";
import { BENCHMARK, protocolLog } from "@/lib/simulate/protocol";
import { offerTo, runDeployment } from "@/lib/simulate/run-deployment";
import { startSimulated } from "@/lib/simulate/simulated-terms";
import { buys } from "@/lib/simulate/world";

const { learner, rounds } = BENCHMARK;
const textbook = exampleMarket("textbook");
const world = marketWorld({ ...textbook, step: 5 });
const random = seededRandom("bench");

function cpuSeconds(work: () => unknown): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

function medianOf(runs: number, measure: (run: number) => number): number {
  return Array.from({ length: runs }, (_, run) => measure(run)).sort((a, b) => a - b)[runs >> 1];
}

function decisionsASecond(): number {
  const log = protocolLog(world, BENCHMARK, "bench");
  const pricer = pricerOf(fitModel({ learner, ladder: world.ladder, log }), world.ladder);
  const { config, counters } = startSimulated(world, { learner }, random);
  const offers = Array.from({ length: 10_000 }, (_, round) => offerTo(world.visit(random, round)));
  const decide = () => {
    for (let quote = 0; quote < 500_000; quote++) {
      step(
        config,
        pricer,
        counters,
        { type: "quote", offer: offers[quote % offers.length], first: true, replaces: null },
        quote,
      );
    }
  };
  return medianOf(5, () => 500_000 / cpuSeconds(decide));
}

/** The benchmark's live rounds with every refit. As for the peer, the warm start is outside the timing. */
function roundsASecond(run: number): number {
  const seed = `bench ${run}`;
  const log = protocolLog(world, BENCHMARK, seed);
  const model = fitModel({ learner, ladder: world.ladder, log });
  return rounds / cpuSeconds(() => runDeployment(world, { seed, learner, rounds, log, model }, () => {}));
}

/** From nothing, which is the dearest kind of refit. A third of the rows are of each kind, so that none is short. */
function refitSeconds(count: number): number {
  const slopes = Array.from({ length: 29 }, (_, k) => (k % 2 === 0 ? 16 : -16) / (k + 2));
  const wide = marketWorld({ ...textbook, valuation: { ...textbook.valuation, slopes } });
  const live = emptyRows(wide.width, count);
  while (live.count < count) {
    const visitor = wide.visit(random, live.count);
    const kind = live.count % 3;
    const spread = kind === ROW_RANDOM ? random() * 100 : 30 + (kind === ROW_LEARNED ? random() * 12 : 0);
    const priceMinor = 100 * Math.round(spread);
    appendRow(live, visitor.context, priceMinor, buys(visitor, priceMinor), kind, wide.ladder);
  }
  return cpuSeconds(() => fitModel({ learner, ladder: wide.ladder, log: emptyRows(wide.width), live }));
}

console.log(`Deciding, 21 rungs and 4 features: ${formatNumber(decisionsASecond(), 0)} a second (target 200,000)`);
const learning = medianOf(11, roundsASecond);
const peer = Number(process.argv[2]);
const ratio = peer > 0 ? `, ${formatNumber(learning / peer, 1)} times the peer (target 7)` : "";
console.log(`Deciding and learning: ${formatNumber(learning, 0)} rounds a second${ratio}`);
for (const count of [100_000, 1_000_000]) {
  console.log(`Refit on ${formatNumber(count)} rows of 30 entries: ${formatNumber(refitSeconds(count))} s`);
}
