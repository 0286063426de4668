import { NO_RESTRICTIONS, type Config } from "@/lib/engine/config";
import { emptyCounters, type Counters } from "@/lib/engine/counters";
import type { Book } from "@/lib/engine/events";
import type { Pricer } from "@/lib/engine/learners/contract";
import type { Model } from "@/lib/engine/learners/model";
import type { Restrictions } from "@/lib/engine/restrictions";
import { canonicalJson, hashOf } from "@/lib/ledger/canonical";
import type { StreamOpening } from "@/lib/ledger/export-format";
import type { FloorBooks } from "./floor-check";
import type { Mandates } from "./mandates";
import { emptyQuoteTable, loadQuote, type QuoteTable } from "./quote-table";
import { fail, type Tally } from "./report";
import { trackCustomers } from "./seen-customers";

/** A deployment, as far as its events have been replayed. */
export interface Replay {
  opening: StreamOpening;
  mandates: Mandates;
  tally: Tally;
  counters: Counters;
  config: Config | null;
  restrictions: Restrictions;
  model: Model | null;
  /** Made at the first quote after a change of model or terms. */
  pricer: Pricer | null;
  /** The warm start that the running revision owes as its first model. */
  owedModel: string | null;
  /** The draw commitment of each revision started, by its hash. */
  commitments: Map<string, string>;
  /** The draw that the quote in hand records, for periods whose key is still secret. */
  recordedDraw: number;
  /** The last `voided` event. Only the event after it may be a replacement. */
  voided: { seq: number; quote: number } | null;
  quotes: QuoteTable;
  lastQuoteOf: ReturnType<typeof trackCustomers>;
  /** 1 for each quote, by number, that came without its subject and that no erasure has yet named. */
  undisclosed: Uint8Array;
  hasUndisclosed: boolean;
  floors: Record<Book, FloorBooks>[];
}

export function startReplay(opening: StreamOpening, mandates: Mandates, tally: Tally): Replay {
  return {
    opening,
    mandates,
    tally,
    counters: emptyCounters(),
    config: null,
    restrictions: NO_RESTRICTIONS,
    model: null,
    pricer: null,
    owedModel: null,
    commitments: new Map(),
    recordedDraw: 0,
    voided: null,
    quotes: emptyQuoteTable(),
    lastQuoteOf: trackCustomers(),
    undisclosed: new Uint8Array(0),
    hasUndisclosed: false,
    floors: [],
  };
}

export function finishReplay({ counters, config, undisclosed, quotes }: Replay) {
  const missing = undisclosed.indexOf(1);
  if (missing >= 0)
    fail(
      "This quote comes without its customer data, and no erasure accounts for that",
      loadQuote(quotes, missing).seq,
    );
  return {
    product: config?.terms.productKey ?? null,
    brokenPromises: counters.promises.filter((promise) => promise.first.lowestHeadroomMinor < 0).length,
    countersHash: hashOf(counters),
  };
}

/** Fails with the first field in which the record departs from the replay. */
export function failOnDifference(replayed: object | null, body: string): never {
  const recorded = JSON.parse(body);
  for (const [field, value] of Object.entries(replayed ?? fail("The engine would have recorded no event here"))) {
    const [expected, found] = [value, recorded[field] ?? null].map((each) => canonicalJson(each).slice(0, 80));
    if (expected !== found) fail(`It records ${field} ${found}, but replay gives ${expected}`);
  }
  return fail("It has a field that the engine does not write, or is not canonical JSON");
}
