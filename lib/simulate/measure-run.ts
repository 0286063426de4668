import type { Model } from "@/lib/engine/learners/model";
import { runDeployment, type Run } from "./run-deployment";
import type { World } from "./world";

/** Running totals. Money is expected revenue, apart from `budgetMinor`, which counts the sales that were made. */
export interface Totals {
  rounds: number;
  revenueMinor: number;
  bestMinor: number;
  baselineMinor: number;
  draws: number;
  forced: number;
  /** B₁ + Σ(revenue − c) in quote order, kept apart from the engine's books. Below zero, the floor is broken. */
  budgetMinor: number;
  openingBudgetMinor: number;
  lowestBudgetMinor: number;
}

export interface Measured {
  totals: Totals;
  /** The totals at evenly spaced rounds. */
  path: Totals[];
  model: Model;
}

const PATH_POINTS = 40;

export function measureRun(world: World, run: Run): Measured {
  const { gate, rounds } = run;
  const floorMinor = gate ? (1 - gate.beta) * gate.lowerBoundMinor : 0;
  const budgetMinor = gate?.allowanceMinor ?? 0;
  const money = {
    revenueMinor: 0,
    bestMinor: 0,
    baselineMinor: 0,
    budgetMinor,
    openingBudgetMinor: budgetMinor,
    lowestBudgetMinor: budgetMinor,
  };
  const totals: Totals = { rounds: 0, draws: 0, forced: 0, ...money };
  const path: Totals[] = [];
  const model = runDeployment(world, run, (visitor, priceMinor, reason, bought) => {
    totals.rounds++;
    totals.revenueMinor += priceMinor * visitor.chanceAt(priceMinor);
    totals.bestMinor += visitor.bestRevenueMinor();
    totals.baselineMinor += visitor.baselineMinor * visitor.chanceAt(visitor.baselineMinor);
    if (reason === "random") totals.draws++;
    if (reason === "forced") totals.forced++;
    totals.budgetMinor += (bought ? priceMinor : 0) - floorMinor;
    totals.lowestBudgetMinor = Math.min(totals.lowestBudgetMinor, totals.budgetMinor);
    if (totals.rounds * PATH_POINTS >= (path.length + 1) * rounds) path.push({ ...totals });
  });
  return { totals, path, model };
}

/** Expected revenue lost, as a percentage of the best price's. Where no price sells, nothing is lost. */
export function regretPercent({ revenueMinor, bestMinor }: Pick<Totals, "revenueMinor" | "bestMinor">): number {
  return bestMinor > 0 ? 100 * (1 - revenueMinor / bestMinor) : 0;
}

export function meanOf<Item>(items: Item[], value: (item: Item) => number): number {
  return items.reduce((sum, item) => sum + value(item), 0) / items.length;
}
