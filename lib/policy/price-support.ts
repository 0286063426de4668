import { roundWidth } from "@/lib/certify/overlap";
import { rungCount, rungPrices, type Ladder } from "@/lib/engine/ladder";
import type { TriedPrices } from "./gates/gate";

/** From the lowest to the highest price that the log randomized, or null if it randomized none. */
export function triedRange(tried: TriedPrices[]): { lowMinor: number; highMinor: number } | null {
  const used = tried.filter((band) => band.rows > 0);
  if (used.length === 0) return null;
  return {
    lowMinor: Math.min(...used.map((band) => band.lowMinor)),
    highMinor: Math.max(...used.map((band) => band.highMinor)),
  };
}

/** The share of rungs within half a step of the tried range. */
export function ladderCoverage(ladder: Ladder, tried: TriedPrices[]): number {
  const range = triedRange(tried);
  if (!range) return 0;
  const [rungs, reachMinor] = [rungPrices(ladder), ladder.stepMinor / 2];
  const covered = rungs.filter((rung) => rung >= range.lowMinor - reachMinor && rung <= range.highMinor + reachMinor);
  return covered.length / rungs.length;
}

/** Randomized offers inside a corridor. A band that straddles its edge counts in proportion. */
export function rowsInCorridor(corridor: Omit<Ladder, "stepMinor">, tried: TriedPrices[]): number {
  let rows = 0;
  for (const band of tried) {
    const shared = Math.min(band.highMinor, corridor.highestMinor) - Math.max(band.lowMinor, corridor.lowestMinor) + 1;
    if (shared > 0) rows += (band.rows * shared) / (band.highMinor - band.lowMinor + 1);
  }
  return rows;
}

export function rowsPerRung(ladder: Ladder, tried: TriedPrices[]): number {
  return Math.floor(rowsInCorridor(ladder, tried) / rungCount(ladder) + 1e-9);
}

/** The finest round step (1, 2 or 5 times a power of ten) that puts at most `rungs` rungs across a width. */
export function roundStepMinor(widthMinor: number, rungs: number): number {
  return Math.min(roundWidth(Math.floor(widthMinor / Math.max(2, rungs)) + 1), Math.max(1, widthMinor));
}
