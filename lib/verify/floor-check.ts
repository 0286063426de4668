import type { QuoteState } from "@/lib/engine/counters";

// The safety gate written a second time, from its definition and with none of the engine's code. Replay shows that the
// server ran the engine; this shows that the engine kept the rule.

export interface FloorBooks {
  floorMinor: number;
  gamma: number;
  delta: number;
  admitted: number;
  /** B₁ plus each sale that may be counted. The budget is this less c for each charged quote. */
  creditMinor: number;
  chargedQuotes: number;
}

export function openFloorBooks(
  terms: { beta: number; delta: number; allowanceMinor: number },
  lowerBoundMinor: number,
  highestMinor: number,
): FloorBooks {
  const floorMinor = (1 - terms.beta) * lowerBoundMinor;
  const saleChance = Math.min(lowerBoundMinor / highestMinor, 1 - 1e-12);
  let [low, high] = [0, 50 / floorMinor];
  for (let round = 0; round < 200; round++) {
    const gamma = (low + high) / 2;
    const mean =
      saleChance * Math.exp(gamma * (floorMinor - highestMinor)) + (1 - saleChance) * Math.exp(gamma * floorMinor);
    [low, high] = mean <= 1 ? [gamma, high] : [low, gamma];
  }
  return {
    floorMinor,
    gamma: low,
    delta: terms.delta,
    admitted: 0,
    creditMinor: terms.allowanceMinor,
    chargedQuotes: 0,
  };
}

/** Charges an admitted quote, and says whether h(k) = ln(4(k + 1)(k + 2)/δ)/γ was left after it. */
export function admitWithinReserve(books: FloorBooks): boolean {
  const k = books.admitted++;
  const reserveMinor = Math.log((4 * (k + 1) * (k + 2)) / books.delta) / books.gamma;
  // γ is the root of a nearly flat function, so two solvers agree on it only to several digits.
  return books.creditMinor - books.floorMinor * ++books.chargedQuotes >= reserveMinor * (1 - 1e-6);
}

/** Only an admitted quote's sale counts before the quote has settled. */
export function creditSale(books: FloorBooks, quote: QuoteState, hasSettled: boolean): void {
  if (quote.lane === "admitted" || hasSettled) books.creditMinor += quote.priceMinor;
}

export function chargeSettled(books: FloorBooks, quote: QuoteState): void {
  if (quote.lane === "admitted") return;
  if (quote.lane === "baseline") books.chargedQuotes++;
  if (quote.outcome === "bought" || quote.outcome === "late") books.creditMinor += quote.priceMinor;
}
