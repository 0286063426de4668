import { Refusal } from "@/lib/refusal";
import { headroomMinor } from "./budget";
import { budgetOf, isSold, type Counters, type QuoteState } from "./counters";
import type { Exemption, Followup, VoidCause } from "./events";
import { forcesBaseline, freezeAt, rulesFor, type Freeze, type Restrictions } from "./restrictions";

/** Returns null for a repeat of what is already known. */
export function reportOutcome(counters: Counters, quote: QuoteState, bought: boolean, atMs: number): Followup | null {
  if (quote.outcome !== null) {
    if (isSold(quote) === bought) return null;
    const earlier = bought ? "not bought" : "bought";
    throw new Refusal("conflict", `This quote was already reported as ${earlier}`, "bought");
  }
  const late = bought && atMs >= quote.closesAtMs;
  quote.outcome = late ? "late" : bought ? "bought" : "refused";
  const budget = bought ? budgetOf(counters, quote) : null;
  if (budget) {
    if (quote.seq <= counters.settledThrough) budget.settledRevenueMinor += quote.priceMinor;
    // An open baseline quote's sale waits for its window: crediting it before its refusals would flatter the budget.
    else if (quote.lane === "admitted") budget.openSalesMinor += quote.priceMinor;
  }
  return late ? { type: "late-purchase", quote: quote.seq } : { type: "outcome", quote: quote.seq, bought };
}

/** A refund moves net revenue and never the budget. */
export function reportRefund(quote: QuoteState, amountMinor: number): Followup {
  if (!isSold(quote)) throw new Refusal("conflict", "This quote has no purchase to refund", "quoteId");
  const remainingMinor = quote.priceMinor - quote.refundedMinor;
  if (amountMinor > remainingMinor) {
    throw new Refusal("conflict", `Only ${remainingMinor} minor units are left to refund`, "amountMinor");
  }
  quote.refundedMinor += amountMinor;
  return { type: "refund", quote: quote.seq, amountMinor };
}

export function exemptionOf(
  { rules }: Restrictions,
  { optOut, jurisdiction }: { optOut: boolean; jurisdiction: string | null },
  atMs: number,
): Exemption | null {
  return optOut ? "opt-out" : forcesBaseline(rulesFor(rules, jurisdiction, atMs)) ? "jurisdiction" : null;
}

/** Why an open quote may no longer be offered, if it may not. A sale that was made on it stands, so only an unsold one is voided. */
export function withdrawalCause(
  quote: QuoteState,
  freezes: Freeze[],
  exemption: Exemption | null,
  atMs: number,
): VoidCause | null {
  if (quote.voided || atMs >= quote.closesAtMs) return null;
  if (quote.priceMinor > (freezeAt(freezes, atMs)?.priceMinor ?? Infinity)) return "freeze";
  return quote.reason === "learned" || quote.reason === "random" ? exemption : null;
}

/** It stays on its budget. Only unsold quotes are voided, so taking them off would flatter it. */
export function voidQuote(quote: QuoteState, cause: VoidCause): Followup {
  quote.voided = true;
  return { type: "voided", quote: quote.seq, cause };
}

/** Settles the closed quotes at the head of `oldestOpen`, which must be the next unsettled ones in order. */
export function settleQuotes(counters: Counters, oldestOpen: QuoteState[], atMs: number): Followup | null {
  let count = 0;
  let revenueMinor = 0;
  for (const quote of oldestOpen) {
    if (quote.closesAtMs > atMs) break;
    const earnedMinor = isSold(quote) ? quote.priceMinor : 0;
    count++;
    revenueMinor += earnedMinor;
    counters.settledQuotes++;
    counters.settledThrough = quote.seq;
    if (quote.reason === "random") counters.settledDraws++;

    const budget = budgetOf(counters, quote);
    if (!budget) continue;
    budget.settledRevenueMinor += earnedMinor;
    if (quote.lane !== "uncharged") budget.settled++;
    if (quote.lane === "admitted") {
      budget.openAdmitted--;
      budget.openSalesMinor -= earnedMinor;
    }
    budget.lowestHeadroomMinor = Math.min(budget.lowestHeadroomMinor, headroomMinor(budget));
  }
  return count === 0 ? null : { type: "settled", through: counters.settledThrough, count, revenueMinor };
}
