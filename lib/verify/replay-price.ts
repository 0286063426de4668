import { openBudget } from "@/lib/engine/budget";
import { configure } from "@/lib/engine/config";
import { emptyCounters, quoteState } from "@/lib/engine/counters";
import type { EventOf, QuoteEvent } from "@/lib/engine/events";
import { preparePricer } from "@/lib/engine/learners/model";
import { decideQuote } from "@/lib/engine/quote";
import type { Restrictions } from "@/lib/engine/restrictions";
import { hashOf, sha256Hex } from "@/lib/ledger/canonical";
import { offerFor } from "@/lib/ledger/subject";

/** The events in force when a quote was made. */
export interface Circumstances {
  started: EventOf<"started">;
  model: EventOf<"model">;
  restrictions: Restrictions;
  rampStep: number;
  isStopped: boolean;
}

const DECIDED = ["reason", "priceMinor", "baselineMinor", "probability", "draw", "arm", "notice"] as const;

export interface PriceReplay {
  replayed: Pick<QuoteEvent, (typeof DECIDED)[number]>;
  /** What does not match the record, in words. Empty when the price replays. */
  differences: string[];
}

/**
 * Recomputes one price without the history before it. Whether the gate was open, and whether the cap allowed a draw,
 * depend on that history: they are taken from the event, and only a whole export's verification checks them.
 */
export function replayPrice(
  event: QuoteEvent,
  { started, model, restrictions, rampStep, isStopped }: Circumstances,
  inputs: { subject: string; assignmentKey: string; draw: number },
): PriceReplay {
  const terms = { ...started.terms, randomShareCap: event.drawChance > 0 ? Infinity : 0 };
  const gate = openBudget(
    { floorMinor: 0, gamma: Infinity, delta: terms.delta },
    event.coverMinor - event.reserveMinor,
  );
  const counters = {
    ...emptyCounters(),
    status: isStopped ? ("stopped" as const) : ("running" as const),
    rampStep,
    draws: event.unlearnedDraws,
    promises: [{ certificateHash: "", beta: terms.beta, startedSeq: 0, startedAtMs: 0, first: gate, later: gate }],
  };
  const offer = offerFor(terms, inputs.assignmentKey, JSON.parse(inputs.subject), event.commitment);
  const replayed = decideQuote(
    configure(terms, restrictions, () => inputs.draw),
    preparePricer(model.model, terms.ladder),
    counters,
    { type: "quote", offer, first: event.first, replaces: event.replaces === null ? null : quoteState(event) },
    event.atMs,
  );
  const differences = [
    ...(sha256Hex(inputs.subject) === event.commitment
      ? []
      : ["The stored customer data is not what the quote committed to"]),
    ...(hashOf(model.model) === event.model ? [] : ["The stored model is not the one that the quote names"]),
    ...DECIDED.filter((field) => replayed[field] !== event[field]).map(
      (field) => `The record has ${field} ${event[field]}, but replay gives ${replayed[field]}`,
    ),
  ];
  return { replayed, differences };
}
