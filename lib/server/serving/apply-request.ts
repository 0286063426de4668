import { isSold } from "@/lib/engine/counters";
import { toMajor } from "@/lib/engine/money";
import { step, type Command } from "@/lib/engine/step";
import { quoteId } from "@/lib/ledger/quote-id";
import { Refusal } from "@/lib/refusal";
import type { Setup } from "../deployments/setup";
import { secretFor } from "../secrets";
import { addReceipt, REFUND_RECEIPT, type Batch, type StoredQuote, type Wanted } from "../streams/batch";
import { customerOf, issueQuote, standingQuote, whyWithdrawn } from "./issue-quote";
import type {
  Acknowledgement,
  OutcomeReport,
  Payment,
  Quote,
  QuoteRequest,
  QuoteStatus,
  RefundReport,
  Validation,
} from "./schemas";

/** What checkout asks of one deployment. */
export type StreamRequest =
  | { type: "quote"; request: QuoteRequest }
  | { type: "outcome"; seq: number; report: OutcomeReport }
  | { type: "refund"; seq: number; report: RefundReport }
  | { type: "look-up"; seq: number }
  | { type: "validate"; seq: number; payment: Payment };

export interface Replies {
  quote: Quote;
  outcome: Acknowledgement;
  refund: Acknowledgement;
  "look-up": QuoteStatus;
  validate: Validation;
}

// A refund's receipt outlives an erasure, so that a retry still counts once. It therefore holds only a keyed hash of the id.
const refundKey = (report: RefundReport) => REFUND_RECEIPT + secretFor(`refund:${report.refundId}`);

export function wantFacts(wanted: Wanted, asked: StreamRequest): void {
  if (asked.type === "quote") {
    wanted.requestKeys.push(asked.request.requestId);
    wanted.customerIds.push(asked.request.customerId);
    return;
  }
  wanted.seqs.push(asked.seq);
  if (asked.type === "refund") wanted.requestKeys.push(refundKey(asked.report));
  if (asked.type === "validate") wanted.customerIds.push(asked.payment.customerId);
}

/** Applies one request to the batch, with no I/O. */
export function applyRequest(batch: Batch, setup: Setup, asked: StreamRequest): Replies[keyof Replies] {
  if (asked.type === "quote") return describeQuote(batch, setup, issueQuote(batch, setup, asked.request));
  const quote = batch.quotes.get(asked.seq);
  if (!quote) throw noSuchQuote();
  const claimed = "report" in asked ? asked.report.customerId : undefined;
  if (claimed !== undefined && quote.customerId !== null && claimed !== quote.customerId) {
    throw new Refusal("conflict", "This quote is another customer's", "customerId");
  }
  switch (asked.type) {
    case "outcome":
      return recordOutcome(batch, setup, quote, asked.report);
    case "refund":
      return recordRefund(batch, setup, quote, asked.report);
    case "look-up":
      return describeStatus(batch, setup, quote);
    case "validate": {
      const status = describeStatus(batch, setup, quote);
      const cause = whyNotPayable(batch, setup, quote, status, asked.payment);
      return { valid: cause === null, cause, ...status };
    }
  }
}

export const noSuchQuote = () => new Refusal("not-found", "There is no such quote", "quoteId");

function follow(batch: Batch, setup: Setup, command: Command & { quote: StoredQuote }): Acknowledgement["status"] {
  const event = step(setup.config, setup.pricer, batch.counters, command, batch.atMs);
  if (!event) return "duplicate";
  batch.events.push(event);
  batch.changed.add(command.quote);
  return event.type === "late-purchase" ? "late" : "recorded";
}

function recordOutcome(batch: Batch, setup: Setup, quote: StoredQuote, report: OutcomeReport): Acknowledgement {
  if (report.orderId !== undefined && quote.orderId !== null && report.orderId !== quote.orderId) {
    throw new Refusal("conflict", "This quote was already reported with another order", "orderId");
  }
  const status = follow(batch, setup, { type: "outcome", quote, bought: report.bought });
  // An erased customer's quote takes no new personal data.
  if (report.orderId !== undefined && quote.orderId === null && quote.subject !== null) {
    quote.orderId = report.orderId;
    batch.changed.add(quote);
  }
  return { quoteId: report.quoteId, status };
}

function recordRefund(batch: Batch, setup: Setup, quote: StoredQuote, report: RefundReport): Acknowledgement {
  const receipt = { key: refundKey(report), quoteSeq: quote.seq, fingerprint: String(report.amountMinor) };
  const earlier = batch.receipts.get(receipt.key);
  if (earlier) {
    if (earlier.quoteSeq === quote.seq && earlier.fingerprint === receipt.fingerprint)
      return { quoteId: report.quoteId, status: "duplicate" };
    throw new Refusal("conflict", "This refundId was already used with another body", "refundId");
  }
  const status = follow(batch, setup, { type: "refund", quote, amountMinor: report.amountMinor });
  addReceipt(batch, receipt);
  return { quoteId: report.quoteId, status };
}

let lastExpiry = { atMs: 0, text: "" };

function describeQuote(batch: Batch, setup: Setup, quote: StoredQuote): Quote {
  const { productKey, currency } = setup.config.terms;
  // A batch's new quotes share one expiry, and formatting it costs as much as pricing one of them.
  if (lastExpiry.atMs !== quote.closesAtMs)
    lastExpiry = { atMs: quote.closesAtMs, text: new Date(quote.closesAtMs).toISOString() };
  return {
    id: quoteId(batch.streamId, quote.seq),
    product: productKey,
    priceMinor: quote.priceMinor,
    price: toMajor(quote.priceMinor, currency),
    currency,
    baselineMinor: quote.baselineMinor,
    reason: quote.reason,
    personalised: quote.personalised,
    notice: quote.notice,
    expiresAt: lastExpiry.text,
  };
}

function describeStatus(batch: Batch, setup: Setup, quote: StoredQuote): QuoteStatus {
  const standing = standingQuote(batch, setup, quote, customerOf(batch, quote));
  return {
    quote: describeQuote(batch, setup, quote),
    status: quote.voided ? "voided" : quote.closesAtMs > batch.atMs ? "open" : "closed",
    outcome: quote.outcome,
    refundedMinor: quote.refundedMinor,
    replacement: standing === quote || standing.voided ? null : describeQuote(batch, setup, standing),
  };
}

function whyNotPayable(
  batch: Batch,
  setup: Setup,
  quote: StoredQuote,
  { status }: QuoteStatus,
  payment: Payment,
): Validation["cause"] {
  if (quote.customerId !== payment.customerId) return "other-customer";
  if (status !== "open") return status === "voided" ? "voided" : "expired";
  // A sold quote is never voided. It expires early only for causes that give any new request another quote.
  if (whyWithdrawn(batch, setup, quote, { ...customerOf(batch, quote), jurisdiction: null })) return "expired";
  if (quote.priceMinor !== payment.priceMinor) return "other-price";
  return quote.outcome === null ? null : isSold(quote) ? "already-bought" : "already-refused";
}
