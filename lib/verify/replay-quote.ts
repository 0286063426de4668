import { isPossibleBaseline } from "@/lib/engine/baseline";
import type { Config } from "@/lib/engine/config";
import { isSold, quoteState } from "@/lib/engine/counters";
import type { QuoteEvent } from "@/lib/engine/events";
import { exemptionOf, withdrawalCause } from "@/lib/engine/followups";
import { isOnLadder } from "@/lib/engine/ladder";
import { pricerOf } from "@/lib/engine/learners/model";
import { countQuote, decideQuote, type Offer, type QuoteCommand } from "@/lib/engine/quote";
import type { Reason } from "@/lib/engine/reasons";
import { advance, step } from "@/lib/engine/step";
import { canonicalJson, sha256Hex } from "@/lib/ledger/canonical";
import { offerFor } from "@/lib/ledger/subject";
import { admitWithinReserve } from "./floor-check";
import { addQuote, loadQuote, quoteNumberOf } from "./quote-table";
import { failOnDifference, type Replay } from "./replay-state";
import { fail } from "./report";

const ADMITTED_AT_BASELINE: Reason[] = ["jurisdiction", "opt-out", "unusable-context", "collecting"];

export function replayQuote(replay: Replay, event: QuoteEvent, body: string, subject: string | null): void {
  const { config, quotes, voided } = replay;
  if (!config || !replay.model || replay.owedModel !== null)
    fail("A price was quoted before an approved revision and its warm start");
  const pricer = (replay.pricer ??= pricerOf(replay.model, config.terms.ladder));
  const offer = subject === null ? standInOffer(config, event) : disclosedOffer(replay, config, event, subject);
  const followsVoid = event.replaces === voided?.quote && event.seq === voided.seq + 1;
  const replaces = followsVoid ? loadQuote(quotes, quoteNumberOf(quotes, voided.quote)) : null;
  const command: QuoteCommand = { type: "quote", offer, first: event.first === true, replaces };
  replay.recordedDraw = event.draw ?? 0;

  let replayed: QuoteEvent;
  if (subject === null) {
    replayed = withErasedChoice(config, decideQuote(config, pricer, replay.counters, command, event.atMs), event);
    countQuote(replay.counters, replayed);
    advance(replay.counters, event.atMs);
    markUndisclosed(replay);
    replay.tally.pricesErased++;
  } else {
    replayed = step(config, pricer, replay.counters, command, event.atMs);
    replay.tally.pricesReplayed++;
  }
  // The engine builds a quote in canonical key order, so the sorting serialiser is only needed to confirm a difference.
  if (JSON.stringify(replayed) !== body && canonicalJson(replayed) !== body) failOnDifference(replayed, body);

  addQuote(quotes, quoteState(replayed));
  if (replayed.lane !== "admitted" || replayed.book === null) return;
  if (!admitWithinReserve(replay.floors[replayed.promise][replayed.book])) {
    fail("By the independent floor check, this quote was admitted without the reserve to cover it");
  }
  replay.tally.admissions++;
}

function disclosedOffer(replay: Replay, config: Config, event: QuoteEvent, subject: string): Offer {
  if (sha256Hex(subject) !== event.commitment) fail("The customer data is not what this quote committed to");
  const offer = offerFor(config.terms, replay.opening.assignmentKey ?? "", JSON.parse(subject), event.commitment);
  const lastNumber = replay.lastQuoteOf(offer, replay.quotes.count);
  const wasSeen = lastNumber >= 0;
  // A customer's earlier quotes may be among the erased.
  if (event.first === wasSeen && (wasSeen || !replay.hasUndisclosed)) {
    fail(
      `It is counted as a ${wasSeen ? "first" : "later"} offer, but this customer has ${wasSeen ? "an" : "no"} earlier quote`,
    );
  }
  const last = wasSeen && loadQuote(replay.quotes, lastNumber);
  if (last && !last.voided && last.closesAtMs > event.atMs) {
    const exemption = exemptionOf(config.restrictions, offer, event.atMs);
    if (!isSold(last) || !withdrawalCause(last, config.restrictions.freezes, exemption, event.atMs))
      fail(`This customer was priced again while their quote at event ${last.seq} was still open`);
  }
  return offer;
}

/** The gate is blind to the customer, so any customer in the recorded arm gives the same budget step. */
function standInOffer({ terms }: Config, { arm, baselineMinor, commitment, reason }: QuoteEvent): Offer {
  if (!isPossibleBaseline(terms.baseline, baselineMinor))
    fail("Its baseline price is not one that the approved baseline gives");
  const places = { holdoutPlace: arm === "holdout" ? 0 : 1, rampPlace: reason === "outside-ramp" ? 1 : 0 };
  return { ...places, baselineMinor, commitment, context: null, jurisdiction: null, optOut: false };
}

/** Takes on trust only what the erased data decided, and holds even that to the ladder. */
function withErasedChoice(config: Config, decided: QuoteEvent, event: QuoteEvent): QuoteEvent {
  const { reason, priceMinor, probability, draw, drawChance, shadowMinor, notice, personalised } = event;
  if (decided.reason === "opt-out" && reason === "jurisdiction") return { ...decided, reason, notice };
  if (decided.lane !== "admitted" && decided.reason !== "shadow") return { ...decided, notice };
  if (draw !== null && config.drawAt(decided.number, decided.atMs) !== draw)
    fail("Its draw is not the one that the revealed key gives");
  if (decided.reason === "shadow") return { ...decided, draw, drawChance, shadowMinor, notice };

  const isAllowed =
    reason === "learned" || reason === "random"
      ? isOnLadder(config.terms.ladder, priceMinor)
      : ADMITTED_AT_BASELINE.includes(reason) && priceMinor === decided.baselineMinor;
  if (!isAllowed) fail("Its price is neither a rung of the ladder nor the baseline price that its reason requires");
  return { ...decided, reason, priceMinor, probability, draw, drawChance, notice, personalised };
}

function markUndisclosed(replay: Replay): void {
  const number = replay.quotes.count;
  if (number >= replay.undisclosed.length) {
    const grown = new Uint8Array(2 * number + 1_024);
    grown.set(replay.undisclosed);
    replay.undisclosed = grown;
  }
  replay.undisclosed[number] = 1;
  replay.hasUndisclosed = true;
}
