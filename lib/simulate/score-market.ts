import { meanOf, regretPercent } from "./measure-run";
import { runProtocol, type Protocol } from "./protocol";
import type { World } from "./world";

/** Means over the seeds. The last two are given only when there is a gate. */
export interface Score {
  regretPercent: number;
  baselineRegretPercent: number;
  randomizedPrices: number;
  liftPercent: number | null;
  forcedPercent?: number;
  brokenFloors?: number;
}

/** Runs a protocol on seeds "1", "2", …, calling `onRun` after each. */
export function scoreMarket(world: World, protocol: Protocol, seeds: number, onRun = () => {}): Score {
  const runs = Array.from({ length: seeds }, (_, index) => {
    const { totals } = runProtocol(world, protocol, String(index + 1));
    onRun();
    return totals;
  });
  const baselineMinor = meanOf(runs, (run) => run.baselineMinor);
  return {
    regretPercent: meanOf(runs, regretPercent),
    baselineRegretPercent: meanOf(runs, (run) => regretPercent({ ...run, revenueMinor: run.baselineMinor })),
    randomizedPrices: meanOf(runs, (run) => run.draws),
    liftPercent: baselineMinor > 0 ? 100 * (meanOf(runs, (run) => run.revenueMinor) / baselineMinor - 1) : null,
    ...(protocol.gate && {
      forcedPercent: meanOf(runs, (run) => (100 * run.forced) / run.rounds),
      brokenFloors: runs.filter((run) => run.lowestBudgetMinor < 0).length,
    }),
  };
}
