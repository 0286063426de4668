import { randomUUID } from "node:crypto";
import { isSold } from "@/lib/engine/counters";
import type { VoidCause } from "@/lib/engine/events";
import { featureValue, type FeatureValues } from "@/lib/engine/features";
import { exemptionOf, withdrawalCause } from "@/lib/engine/followups";
import { noticeOf, rulesFor } from "@/lib/engine/restrictions";
import { step } from "@/lib/engine/step";
import { baselineFeatures } from "@/lib/engine/baseline";
import { sha256Hex } from "@/lib/ledger/canonical";
import { offerFor, type Subject } from "@/lib/ledger/subject";
import { isRefusal, Refusal } from "@/lib/refusal";
import type { Setup } from "../deployments/setup";
import { addReceipt, rememberQuote, type Batch, type StoredQuote } from "../streams/batch";
import type { QuoteRequest } from "./schemas";

/** Answers a retry from its receipt and a returning customer from their open quote. Otherwise it prices a new one. */
export function issueQuote(batch: Batch, setup: Setup, request: QuoteRequest): StoredQuote {
  const { requestId, customerId } = request;
  const optOut = request.optOut === true || batch.optOuts.has(customerId);
  const customer = { optOut, jurisdiction: request.jurisdiction ?? null };
  const receipt = batch.receipts.get(requestId);
  if (receipt) {
    if (!asksTheSame(request, JSON.parse(receipt.fingerprint), optOut)) {
      throw new Refusal("conflict", "This requestId was already used with another body", "requestId");
    }
    const quote = shownAgain(batch, setup, batch.quotes.get(receipt.quoteSeq) as StoredQuote, customer);
    if (quote.voided)
      throw new Refusal("conflict", "This request's quote was voided. Ask with a new requestId", "requestId");
    return quote;
  }

  const subject = subjectOf(request, usedFeatures(setup), optOut, randomUUID());
  const latest = batch.latestByCustomer.get(customerId);
  const open = latest && latest.closesAtMs > batch.atMs ? shownAgain(batch, setup, latest, customer) : null;
  if (!open || open.voided || whyWithdrawn(batch, setup, open, customer))
    return addQuote(batch, setup, subject, requestId, latest === undefined, null);
  addReceipt(batch, { key: requestId, quoteSeq: open.seq, fingerprint: JSON.stringify(subject) });
  return open;
}

/** What a request says of its customer, which may be more than was known when they were quoted. */
type Customer = Pick<Subject, "optOut" | "jurisdiction">;

function shownAgain(batch: Batch, setup: Setup, earlier: StoredQuote, customer: Customer): StoredQuote {
  const quote = standingQuote(batch, setup, earlier, customer);
  const rules = rulesFor(setup.config.restrictions.rules, customer.jurisdiction, batch.atMs);
  const notice = quote.personalised && customer.jurisdiction !== null ? noticeOf(rules) : null;
  return notice === null ? quote : { ...quote, notice };
}

/** The quote that now stands for this one, replacing it first if a freeze, an opt-out or a jurisdiction forbids it. */
export function standingQuote(batch: Batch, setup: Setup, quote: StoredQuote, customer: Customer): StoredQuote {
  while (quote.replacedBy !== null && quote.replacedBy !== quote.seq)
    quote = batch.quotes.get(quote.replacedBy) as StoredQuote;
  const cause = isSold(quote) ? null : whyWithdrawn(batch, setup, quote, customer);
  return cause ? requote(batch, setup, quote, cause, customer) : quote;
}

export function whyWithdrawn({ atMs }: Batch, setup: Setup, quote: StoredQuote, customer: Customer): VoidCause | null {
  const { restrictions } = setup.config;
  return withdrawalCause(quote, restrictions.freezes, exemptionOf(restrictions, customer, atMs), atMs);
}

/** What is known of a quote's customer with no new request from them. */
export function customerOf(batch: Batch, { customerId, subject }: StoredQuote): Customer {
  const jurisdiction = subject === null ? null : (JSON.parse(subject) as Subject).jurisdiction;
  return { optOut: batch.optOuts.has(customerId ?? ""), jurisdiction };
}

function requote(batch: Batch, setup: Setup, quote: StoredQuote, cause: VoidCause, customer: Customer): StoredQuote {
  const voided = step(setup.config, setup.pricer, batch.counters, { type: "void", quote, cause }, batch.atMs);
  if (voided) batch.events.push(voided);
  batch.changed.add(quote);
  quote.replacedBy = quote.seq;
  if (quote.subject === null) return quote;
  try {
    const earlier: Subject = JSON.parse(quote.subject);
    const jurisdiction = customer.jurisdiction ?? earlier.jurisdiction;
    const subject = { ...earlier, jurisdiction, optOut: earlier.optOut || cause === "opt-out", salt: randomUUID() };
    const replacement = addQuote(batch, setup, subject, null, false, quote);
    quote.replacedBy = replacement.seq;
    return replacement;
  } catch (error) {
    // The deployment has retired, or its baseline can no longer price this customer. The void stands alone.
    if (isRefusal(error)) return quote;
    throw error;
  }
}

function addQuote(
  batch: Batch,
  setup: Setup,
  subject: Subject,
  requestId: string | null,
  first: boolean,
  replaces: StoredQuote | null,
): StoredQuote {
  const text = JSON.stringify(subject);
  const offer = offerFor(setup.config.terms, setup.assignmentKey, subject, sha256Hex(text));
  const event = step(setup.config, setup.pricer, batch.counters, { type: "quote", offer, first, replaces }, batch.atMs);
  const quote: StoredQuote = {
    seq: event.seq,
    priceMinor: event.priceMinor,
    baselineMinor: event.baselineMinor,
    closesAtMs: event.closesAtMs,
    reason: event.reason,
    promise: event.promise,
    book: event.book,
    lane: event.lane,
    outcome: null,
    voided: false,
    refundedMinor: 0,
    replacedBy: null,
    personalised: event.personalised,
    notice: event.notice,
    requestId,
    customerId: subject.customerId,
    orderId: null,
    subject: text,
  };
  batch.events.push(event);
  batch.added.push({ event, quote });
  rememberQuote(batch, quote);
  return quote;
}

const namesBySetup = new WeakMap<Setup, string[]>();

function usedFeatures(setup: Setup): string[] {
  let names = namesBySetup.get(setup);
  if (!names) {
    const { features, baseline } = setup.config.terms;
    names = [...new Set([...features.map((feature) => feature.name), ...baselineFeatures(baseline)])].sort();
    namesBySetup.set(setup, names);
  }
  return names;
}

function subjectOf(request: QuoteRequest, featureNames: string[], optOut: boolean, salt: string): Subject {
  const features: FeatureValues = {};
  for (const name of featureNames) features[name] = request.features ? featureValue(request.features, name) : null;
  const { baselineMinor = null, customerId, jurisdiction = null } = request;
  return { baselineMinor, customerId, features, jurisdiction, optOut, salt };
}

/** The opt-out list may have changed since the first try, so only the request's own flag can make a difference. */
function asksTheSame(request: QuoteRequest, earlier: Subject, optOut: boolean): boolean {
  if (request.optOut && !earlier.optOut) return false;
  if (request.optOut === false && earlier.optOut && !optOut) return false;
  const again = subjectOf(request, Object.keys(earlier.features), earlier.optOut, earlier.salt);
  return JSON.stringify(again) === JSON.stringify(earlier);
}
