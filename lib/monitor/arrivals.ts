import { MINUTE_MS } from "@/lib/durations";

/** The gaps between reports of purchases, which can warn of an outage days before a long window settles. */
export interface Arrivals {
  quotes: number;
  purchases: number;
  lastPurchaseAtMs: number;
  quotesSince: number;
  longestGapQuotes: number;
  longestGapMs: number;
}

const LEAST_HISTORY = 100;
const LEAST_MISSING_PURCHASES = 50;
const LEAST_GAP_MS = 10 * MINUTE_MS;
const GAP_MULTIPLE = 3;

export function openArrivals(atMs: number): Arrivals {
  return { quotes: 0, purchases: 0, lastPurchaseAtMs: atMs, quotesSince: 0, longestGapQuotes: 0, longestGapMs: 0 };
}

export function observeArrivals(arrivals: Arrivals, quotes: number, purchases: number, atMs: number): void {
  if (purchases === 0) {
    arrivals.quotesSince += quotes;
    return;
  }
  // An outage is not a normal gap, and must not teach the check to expect the next.
  if (!isQuiet(arrivals, atMs)) {
    arrivals.longestGapQuotes = Math.max(arrivals.longestGapQuotes, arrivals.quotesSince);
    // The time until the first purchase includes the wait for checkout to be connected.
    if (arrivals.purchases > 0)
      arrivals.longestGapMs = Math.max(arrivals.longestGapMs, atMs - arrivals.lastPurchaseAtMs);
  }
  arrivals.quotes += arrivals.quotesSince + quotes;
  arrivals.purchases += purchases;
  arrivals.lastPurchaseAtMs = atMs;
  arrivals.quotesSince = 0;
}

/** A shop that reports in nightly batches has long gaps in its history, so they raise nothing. */
export function isQuiet(arrivals: Arrivals, atMs: number): boolean {
  return (
    arrivals.purchases >= LEAST_HISTORY &&
    arrivals.quotesSince * arrivals.purchases >= LEAST_MISSING_PURCHASES * arrivals.quotes &&
    arrivals.quotesSince > GAP_MULTIPLE * arrivals.longestGapQuotes &&
    atMs - arrivals.lastPurchaseAtMs > Math.max(LEAST_GAP_MS, GAP_MULTIPLE * arrivals.longestGapMs)
  );
}
