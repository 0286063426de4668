import chiSquareCdf from "@stdlib/stats-base-dists-chisquare-cdf";
import type { EventOf } from "@/lib/engine/events";
import { rungPrices } from "@/lib/engine/ladder";
import type { PageScan } from "./report-scan";

/** Reports are read often, so fair draws should be called unlikely only about once in a thousand. */
const UNLIKELY_P_VALUE = 0.001;
const UNLIKELY_DEVIATIONS = 4;

export interface DrawReport {
  revisionHash: string;
  startedAtMs: number;
  draws: number;
  /** The sum of each quote's declared chance of a draw. */
  expectedDraws: number;
  rungs: { priceMinor: number; drawn: number; expected: number }[];
  /** The chance of a spread at least this uneven under uniform draws, or null with too few to test. */
  pValue: number | null;
  verdict: "as-declared" | "unlikely" | "too-few";
}

export function drawReport({ revisionHash, atMs, terms }: EventOf<"started">, { drawn, totals }: PageScan): DrawReport {
  const prices = rungPrices(terms.ladder);
  const draws = [...drawn.values()].reduce((sum, { quotes }) => sum + quotes, 0);
  const rungs = prices.map((priceMinor) => ({
    priceMinor,
    drawn: drawn.get(String(priceMinor))?.quotes ?? 0,
    expected: draws / prices.length,
  }));
  const { expectedDraws, drawVariance } = totals;
  const pValue = uniformityPValue(rungs.map((rung) => rung.drawn));
  // The 1 keeps the normal approximation from alarming over a handful of draws.
  const isMiscounted = Math.abs(draws - expectedDraws) > UNLIKELY_DEVIATIONS * Math.sqrt(drawVariance + 1);
  const verdict =
    isMiscounted || (pValue ?? 1) < UNLIKELY_P_VALUE ? "unlikely" : pValue === null ? "too-few" : "as-declared";
  return { revisionHash, startedAtMs: atMs, draws, expectedDraws, rungs, pValue, verdict };
}

/** Pearson's test, with neighbouring rungs pooled until each group expects at least five draws. */
function uniformityPValue(counts: number[]): number | null {
  const perRung = counts.reduce((sum, count) => sum + count, 0) / counts.length;
  const groups = Math.floor(counts.length / Math.ceil(5 / perRung));
  if (groups < 2) return null;
  let statistic = 0;
  for (let group = 0; group < groups; group++) {
    const pooled = counts.slice(
      Math.floor((group * counts.length) / groups),
      Math.floor(((group + 1) * counts.length) / groups),
    );
    const expected = perRung * pooled.length;
    statistic += (pooled.reduce((sum, count) => sum + count, 0) - expected) ** 2 / expected;
  }
  return 1 - chiSquareCdf(statistic, groups - 1);
}
