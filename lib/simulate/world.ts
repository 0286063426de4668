import type { Ladder } from "@/lib/engine/ladder";
import { ROW_BASELINE, ROW_RANDOM, type TrainingRows } from "@/lib/engine/learners/contract";
import { appendRow, emptyRows } from "@/lib/engine/learners/rows";
import type { Random } from "@/lib/numeric/random";

export interface Visitor {
  /** The encoded x, whose first entry is 1. */
  context: ArrayLike<number>;
  baselineMinor: number;
  /** They buy when this uniform number is below their chance at the price. A low one is a high valuation. */
  reluctance: number;
  chanceAt(priceMinor: number): number;
  /** The expected revenue of the best price in the corridor. */
  bestRevenueMinor(): number;
}

/** Where a simulation's customers come from. */
export interface World {
  ladder: Ladder;
  width: number;
  highestBaselineMinor: number;
  /** `round` counts live quotes from 0, and is −1 for the log. */
  visit(random: Random, round: number): Visitor;
}

export function buys(visitor: Visitor, priceMinor: number): boolean {
  return visitor.reluctance < visitor.chanceAt(priceMinor);
}

/** Past offers at the baseline price, with a share of them drawn evenly over the corridor. */
export function generateLog(world: World, count: number, randomShare: number, random: Random): TrainingRows {
  const { ladder } = world;
  const rows = emptyRows(world.width, count);
  while (rows.count < count) {
    const visitor = world.visit(random, -1);
    const drawn = random() < randomShare;
    const drawnMinor = Math.round(ladder.lowestMinor + random() * (ladder.highestMinor - ladder.lowestMinor));
    const priceMinor = drawn ? drawnMinor : visitor.baselineMinor;
    appendRow(rows, visitor.context, priceMinor, buys(visitor, priceMinor), drawn ? ROW_RANDOM : ROW_BASELINE, ladder);
  }
  return rows;
}
