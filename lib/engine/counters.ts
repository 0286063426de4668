import type { Budget } from "./budget";
import type { Book, QuoteEvent } from "./events";
import type { Terms } from "./terms";

/** "At every t, revenue ≥ c·t − B₁", for one certificate, β and δ. */
export interface FloorPromise extends Record<Book, Budget> {
  certificateHash: string;
  beta: number;
  startedSeq: number;
  startedAtMs: number;
}

/** All of a deployment's changing state. Replaying its events rebuilds this exactly. */
export interface Counters {
  /** The count of events, and so the next one's seq. */
  events: number;
  lastAtMs: number;
  status: "new" | "running" | "stopped" | "retired";
  rampStep: number;
  /** Where to find the events in force, or −1. */
  startedSeq: number;
  modelSeq: number;
  restrictedSeq: number;
  startedAtMs: number;
  modelHash: string;
  /** The last period of the running revision whose draw key is public, or −1. */
  revealedPeriod: number;
  quotes: number;
  settledQuotes: number;
  /** The seq of the last settled quote, or −1. Quotes settle in order. */
  settledThrough: number;
  draws: number;
  settledDraws: number;
  learnedDraws: number;
  /** `quotes` and `draws` when the running revision started, for its cap on random prices. */
  quotesAtStart: number;
  drawsAtStart: number;
  /** Oldest first. The last is in force. */
  promises: FloorPromise[];
}

export function emptyCounters(): Counters {
  return {
    events: 0,
    lastAtMs: 0,
    status: "new",
    rampStep: 0,
    startedSeq: -1,
    modelSeq: -1,
    restrictedSeq: -1,
    startedAtMs: 0,
    modelHash: "",
    revealedPeriod: -1,
    quotes: 0,
    settledQuotes: 0,
    settledThrough: -1,
    draws: 0,
    settledDraws: 0,
    learnedDraws: 0,
    quotesAtStart: 0,
    drawsAtStart: 0,
    promises: [],
  };
}

export type Stage = "shadow" | "ramping" | "live" | "stopped" | "retired";

export function stageOf(counters: Counters, terms: Pick<Terms, "ramp">): Stage {
  if (counters.status === "stopped" || counters.status === "retired") return counters.status;
  const share = terms.ramp[counters.rampStep];
  return share === 0 ? "shadow" : share < 1 ? "ramping" : "live";
}

/** A relaunch with the same certificate, β and δ carries on the same budget, allowance and k. */
export function continuesPromise(counters: Counters, terms: Pick<Terms, "certificate" | "beta" | "delta">): boolean {
  const last = counters.promises.at(-1);
  return (
    last?.certificateHash === terms.certificate.hash && last.beta === terms.beta && last.first.delta === terms.delta
  );
}

/** The part of a quote that later commands read and change. */
export interface QuoteState extends Pick<
  QuoteEvent,
  "seq" | "priceMinor" | "closesAtMs" | "reason" | "promise" | "book" | "lane"
> {
  /** `late` is a purchase reported after the window closed. */
  outcome: "bought" | "refused" | "late" | null;
  voided: boolean;
  refundedMinor: number;
}

export function quoteState(event: QuoteEvent): QuoteState {
  const { seq, priceMinor, closesAtMs, reason, promise, book, lane } = event;
  return { seq, priceMinor, closesAtMs, reason, promise, book, lane, outcome: null, voided: false, refundedMinor: 0 };
}

export function isSold(quote: QuoteState): boolean {
  return quote.outcome === "bought" || quote.outcome === "late";
}

export function budgetOf(counters: Counters, quote: Pick<QuoteState, "promise" | "book">): Budget | null {
  return quote.book === null ? null : counters.promises[quote.promise][quote.book];
}
