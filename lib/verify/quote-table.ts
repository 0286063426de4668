import type { QuoteState } from "@/lib/engine/counters";
import { REASONS } from "@/lib/engine/reasons";

const CHUNK = 16_384;
const BOOKS = [null, "first", "later"] as const;
const LANES = ["admitted", "baseline", "uncharged"] as const;
const OUTCOMES = [null, "bought", "refused", "late"] as const;

interface Chunk {
  seq: Uint32Array;
  priceMinor: Float64Array;
  closesAtMs: Float64Array;
  /** From the low bits: outcome (2), voided (1), book (2), lane (2), reason (5), promise (20). */
  packed: Uint32Array;
}

/** Every quote's state, by quote number, in 24 bytes each. Any of them may yet be refunded, so none can be dropped. */
export interface QuoteTable {
  count: number;
  chunks: Chunk[];
  refundedMinor: Map<number, number>;
}

export function emptyQuoteTable(): QuoteTable {
  return { count: 0, chunks: [], refundedMinor: new Map() };
}

export function addQuote(table: QuoteTable, quote: QuoteState): void {
  if (table.count % CHUNK === 0) {
    table.chunks.push({
      seq: new Uint32Array(CHUNK),
      priceMinor: new Float64Array(CHUNK),
      closesAtMs: new Float64Array(CHUNK),
      packed: new Uint32Array(CHUNK),
    });
  }
  storeQuote(table, table.count++, quote);
}

export function storeQuote(table: QuoteTable, number: number, quote: QuoteState): void {
  const chunk = table.chunks[Math.floor(number / CHUNK)];
  const slot = number % CHUNK;
  chunk.seq[slot] = quote.seq;
  chunk.priceMinor[slot] = quote.priceMinor;
  chunk.closesAtMs[slot] = quote.closesAtMs;
  chunk.packed[slot] =
    OUTCOMES.indexOf(quote.outcome) |
    (Number(quote.voided) << 2) |
    (BOOKS.indexOf(quote.book) << 3) |
    (LANES.indexOf(quote.lane) << 5) |
    (REASONS.indexOf(quote.reason) << 7) |
    (quote.promise << 12);
  if (quote.refundedMinor > 0) table.refundedMinor.set(number, quote.refundedMinor);
}

export function loadQuote(table: QuoteTable, number: number): QuoteState {
  const chunk = table.chunks[Math.floor(number / CHUNK)];
  const slot = number % CHUNK;
  const packed = chunk.packed[slot];
  return {
    seq: chunk.seq[slot],
    priceMinor: chunk.priceMinor[slot],
    closesAtMs: chunk.closesAtMs[slot],
    reason: REASONS[(packed >>> 7) & 31],
    promise: packed >>> 12,
    book: BOOKS[(packed >>> 3) & 3],
    lane: LANES[(packed >>> 5) & 3],
    outcome: OUTCOMES[packed & 3],
    voided: (packed & 4) !== 0,
    refundedMinor: table.refundedMinor.get(number) ?? 0,
  };
}

/** The number of the quote whose event is `seq`, or −1. */
export function quoteNumberOf(table: QuoteTable, seq: number): number {
  let [low, high] = [0, table.count - 1];
  while (low <= high) {
    const middle = (low + high) >>> 1;
    const found = table.chunks[Math.floor(middle / CHUNK)].seq[middle % CHUNK];
    if (found === seq) return middle;
    if (found < seq) low = middle + 1;
    else high = middle - 1;
  }
  return -1;
}
