import type { QuoteState } from "@/lib/engine/counters";
import type { DeploymentEvent, Followup } from "@/lib/engine/events";
import { isSold } from "@/lib/engine/counters";
import { withdrawalCause } from "@/lib/engine/followups";
import { step, type Command } from "@/lib/engine/step";
import { canonicalJson } from "@/lib/ledger/canonical";
import { chargeSettled, creditSale, type FloorBooks } from "./floor-check";
import { loadQuote, quoteNumberOf, storeQuote } from "./quote-table";
import { failOnDifference, type Replay } from "./replay-state";
import { fail } from "./report";

export function replayFollowup(replay: Replay, event: DeploymentEvent & Followup, body: string): void {
  const { config, counters, quotes } = replay;
  const run = (command: Command) => {
    if (!config || quotes.count === 0) fail("No quote comes before this event");
    const replayed = step(config, NO_PRICER, counters, command, event.atMs);
    if (!replayed || canonicalJson(replayed) !== body) failOnDifference(replayed, body);
  };

  if (event.type === "settled") {
    const oldest = counters.settledQuotes;
    const length = Math.min(event.count, quotes.count - oldest);
    const oldestOpen = Array.from({ length }, (_, offset) => loadQuote(quotes, oldest + offset));
    run({ type: "settle", oldestOpen });
    for (const quote of oldestOpen) {
      const books = booksOf(replay, quote);
      if (books) chargeSettled(books, quote);
    }
    return;
  }

  const number = quoteNumberOf(quotes, event.quote);
  if (number < 0) fail(`It refers to event ${event.quote}, which is not an earlier quote`);
  const quote = loadQuote(quotes, number);
  if (event.type === "refund") {
    if (!Number.isInteger(event.amountMinor) || event.amountMinor < 0) fail("Its amount is not a sum of money");
    run({ type: "refund", quote, amountMinor: event.amountMinor });
  } else if (event.type === "voided") {
    const cause = withdrawalCause(
      quote,
      replay.restrictions.freezes,
      event.cause === "opt-out" || event.cause === "jurisdiction" ? event.cause : null,
      event.atMs,
    );
    if (cause === null) fail("No freeze, opt-out or jurisdiction could void this quote");
    if (isSold(quote)) fail("It voids a quote that was sold");
    run({ type: "void", quote, cause });
    replay.voided = event;
  } else {
    const bought = event.type === "late-purchase" || event.bought === true;
    run({ type: "outcome", quote, bought });
    const books = bought && booksOf(replay, quote);
    if (books) creditSale(books, quote, quote.seq <= counters.settledThrough);
  }
  storeQuote(quotes, number, quote);
}

/** Follow-ups set no price. */
const NO_PRICER = { needsDraw: () => false, priceMinor: () => null };

function booksOf(replay: Replay, quote: QuoteState): FloorBooks | null {
  return quote.book === null ? null : replay.floors[quote.promise][quote.book];
}
