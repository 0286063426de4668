import { bisect } from "@/lib/numeric/bisect";
import { exp, ln } from "@/lib/numeric/portable";

/** The numbers that a promise is made of. */
export interface FloorTerms {
  /** c = (1 − β)·R̲0, per offer. */
  floorMinor: number;
  /** γ: a run of baseline quotes ever falls by h with probability at most e^(−γh). */
  gamma: number;
  delta: number;
}

/** Solves s·e^(−γ(m − c)) + (1 − s)·e^(γc) = 1 for γ > 0, where m is the highest baseline price and s = R̲0/m. */
export function floorTerms(
  lowerBoundMinor: number,
  highestBaselineMinor: number,
  beta: number,
  delta: number,
): FloorTerms {
  const floorMinor = (1 - beta) * lowerBoundMinor;
  const saleChance = Math.min(lowerBoundMinor / highestBaselineMinor, 1 - 1e-12);
  const shrinks = (gamma: number) =>
    saleChance * exp(-gamma * (highestBaselineMinor - floorMinor)) + (1 - saleChance) * exp(gamma * floorMinor) <= 1;
  // At this γ the second term alone is 1, so the root lies below it.
  const ceiling = -ln(1 - saleChance) / floorMinor;
  return { floorMinor, gamma: bisect(0, ceiling, shrinks), delta };
}

/** h(k) = ln(2(k + 1)(k + 2)/δ′)/γ with δ′ = δ/2: what must remain to admit a quote after k others. */
export function reserveMinor(terms: FloorTerms, admitted: number): number {
  return ln((4 * (admitted + 1) * (admitted + 2)) / terms.delta) / terms.gamma;
}

/** ln(2/δ′)/γ covers the baseline's own noise before any quote is admitted. Below it there is no promise. */
export function leastAllowanceMinor(terms: FloorTerms): number {
  return Math.ceil(ln(4 / terms.delta) / terms.gamma);
}

/** Enough to admit a full window of open quotes from the start. */
export function suggestedAllowanceMinor(terms: FloorTerms, quotesPerWindow: number): number {
  return Math.ceil(reserveMinor(terms, 1_000) + terms.floorMinor * (quotesPerWindow + 1));
}
