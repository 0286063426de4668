import { toMinor } from "@/lib/engine/money";
import { formatCount, formatMoney, formatShare } from "@/lib/format";
import type { Randomization } from "@/lib/logs/logging-policy";
import type { Offers } from "../offers";
import type { Check } from "../report";
import { contradiction, noOverlap } from "../wording";
import { checkBaselineRows } from "./baseline-rows";
import { checkIndependence } from "./independence";
import { FALSE_ALARM, isSurprising, roundingSlack } from "./surprise";

type Uniform = Extract<Randomization, { kind: "uniform" }>;

/** A grid coarser than this is a set of arms, and should be declared as one. */
const COARSEST_CELL = 0.25;

/**
 * `tilt` is how many times likelier one row may be than another to count as a baseline row. It is above 1 only without
 * a flag column, when draws on a grid can land on some rows' baseline price and not on others'.
 */
export function checkUniform(offers: Offers, uniform: Uniform): { checks: Check[]; tilt: number } {
  const { table, policy, atBaseline } = offers;
  const { share } = uniform;
  if (share === 1) throw noOverlap("every price was a continuous draw (ρ = 1), so the baseline price had no chance.");
  const money = (minor: number) => formatMoney(minor, policy.currency);
  const [lowMinor, highMinor] = [uniform.low, uniform.high].map((major) => toMinor(major, policy.currency));
  const range = `${money(lowMinor)} to ${money(highMinor)}`;
  const checks = table.drawn ? [checkBaselineRows(offers)] : [];

  const codes = new Uint16Array(table.count);
  const drawnPrices = new Float64Array(table.count - atBaseline.reduce((sum, flag) => sum + flag, 0));
  let [drawCount, outside] = [0, 0];
  for (let row = 0; row < table.count; row++) {
    if (atBaseline[row]) continue;
    const priceMinor = table.priceMinor[row];
    if (priceMinor < lowMinor || priceMinor > highMinor) outside++;
    codes[row] = 2 * priceMinor < lowMinor + highMinor ? 1 : 2;
    if (table.first?.[row] !== 0) drawnPrices[drawCount++] = priceMinor;
  }
  if (outside > 0) {
    throw contradiction(
      `the price is neither the baseline's nor a draw from ${range} on ${formatCount(outside, "row")}.`,
    );
  }

  const draws = drawnPrices.subarray(0, drawCount).sort();
  const stepMinor = draws.reduce((step, priceMinor) => commonDivisor(step, priceMinor - draws[0]), 0);
  const cell = Math.min(COARSEST_CELL, Math.max(1, stepMinor) / (highMinor - lowMinor));
  // Without a flag, a draw that lands on the baseline price passes for a baseline row.
  const hidden = table.drawn ? 0 : cell * (offers.baseline.kind === "linear" && stepMinor <= 1 ? 3 : 1);

  const total = offers.first.length;
  const realised = `${formatShare(drawCount / total)} of ${formatCount(total, "offer")} were drawn, and ρ is declared as ${formatShare(share)}.`;
  if (isSurprising(drawCount, total, share, 1, roundingSlack(share) + share * hidden)) throw contradiction(realised);
  checks.push({ name: "Realised ρ matches", finding: realised });

  const gap = largestGap(draws, lowMinor, highMinor);
  // The Dvoretzky–Kiefer–Wolfowitz inequality, widened by what rounding to the grid can do.
  if (gap.size > Math.sqrt(Math.log(2 / FALSE_ALARM) / (2 * drawCount)) + cell + hidden) {
    throw contradiction(
      `draws are not uniform on ${range}. ${formatShare(gap.seen)} of them are up to ${money(gap.priceMinor)}, where ${formatShare(gap.expected)} should be.`,
    );
  }
  const finding = `Over ${range}, their distribution is at most ${formatShare(gap.size)} from even.`;
  checks.push({ name: "Draws are uniform", finding });

  const names = ["The baseline price", "A draw in the lower half", "A draw in the upper half"];
  checks.push(...checkIndependence(offers, { names, codes, slack: share * hidden }));
  // Rounding to the grid may give each end of the range half the chance of a price inside it.
  const exposure = (priceMinor: number) =>
    (priceMinor - draws[0]) % Math.max(1, stepMinor) === 0
      ? Math.sign(priceMinor - lowMinor) + Math.sign(highMinor - priceMinor)
      : 0;
  const firstExposure = exposure(table.baselineMinor[0]);
  const isEven = hidden === 0 || table.baselineMinor.every((priceMinor) => exposure(priceMinor) === firstExposure);
  return { checks, tilt: isEven ? 1 : 1 + (share * hidden) / (1 - share) };
}

function largestGap(sorted: Float64Array, lowMinor: number, highMinor: number) {
  let gap = { size: 0, priceMinor: lowMinor, seen: 0, expected: 0 };
  for (let place = 0; place < sorted.length; place++) {
    // Draws below zero may be logged as the zero that was shown, so zeros are judged by the last of them.
    if (lowMinor < 0 && sorted[0] === 0 && sorted[place + 1] === 0) continue;
    const expected = (sorted[place] - lowMinor) / (highMinor - lowMinor);
    const seen = (place + Number(place + 0.5 > expected * sorted.length)) / sorted.length;
    const size = Math.abs(seen - expected);
    if (size > gap.size) gap = { size, priceMinor: sorted[place], seen, expected };
  }
  return gap;
}

function commonDivisor(left: number, right: number): number {
  return left === 0 ? right : commonDivisor(right % left, left);
}
