import { ROW_BASELINE } from "@/lib/engine/learners/contract";
import { fitModel } from "@/lib/engine/learners/model";
import { marketBaseline, marketUnit, type Market } from "@/lib/simulate/market";
import { marketWorld } from "@/lib/simulate/market-world";
import { BENCHMARK, protocolLog, runProtocol } from "@/lib/simulate/protocol";
import { startSimulated } from "@/lib/simulate/simulated-terms";
import { whatIf } from "@/lib/simulate/what-if";

/** The what-if's range of lift from one simulated log, and the lift of a launch from that log on the true market. */
export function forecastAndLift(market: Market, logRows: number, seed: string) {
  const world = marketWorld(market);
  const protocol = { ...BENCHMARK, logRows };
  const rows = protocolLog(world, protocol, seed);
  const baselineMinor = Float64Array.from({ length: rows.count }, (_, row) => {
    if (rows.kind[row] === ROW_BASELINE) return rows.priceMinor[row];
    const features = [...rows.contexts.subarray(row * rows.width + 1, (row + 1) * rows.width)];
    return Math.round(marketBaseline(market, features) * marketUnit(market));
  });
  const { terms } = startSimulated(world, { learner: protocol.learner }, () => 0).config;
  const certificate = { ...terms.certificate, lowerBoundMinor: 1 };
  const model = fitModel({ learner: protocol.learner, ladder: world.ladder, log: rows });
  const { lift } = whatIf({ rows, baselineMinor }, model, {
    terms: { ...terms, certificate },
    offersPerDay: protocol.rounds / 30,
  });
  const { totals } = runProtocol(world, protocol, seed);
  return { ...lift!, lift: totals.revenueMinor / totals.baselineMinor - 1 };
}
