import type { Counters, QuoteState } from "@/lib/engine/counters";
import type { DeploymentEvent, QuoteEvent } from "@/lib/engine/events";
import { canonicalJson } from "@/lib/ledger/canonical";
import { Refusal } from "@/lib/refusal";
import { simulatedNow } from "../clock";
import type { Sql } from "../db/client";

export interface StoredQuote extends QuoteState, Pick<QuoteEvent, "baselineMinor" | "personalised" | "notice"> {
  replacedBy: number | null;
  requestId: string | null;
  customerId: string | null;
  orderId: string | null;
  subject: string | null;
}

export interface Receipt {
  key: string;
  quoteSeq: number;
  fingerprint: string;
}

/** Begins the key of a refund's receipt. A request id has no control characters, so it never does. */
export const REFUND_RECEIPT = "refund\t";

/** The facts that a batch's commands will need. */
export interface Wanted {
  requestKeys: string[];
  customerIds: string[];
  seqs: number[];
}

/** One locked stream: what was read from it, and what will be written to it. It lives for one transaction. */
export interface Batch {
  streamId: number;
  atMs: number;
  counters: Counters;
  quotes: Map<number, StoredQuote>;
  latestByCustomer: Map<string, StoredQuote>;
  receipts: Map<string, Receipt>;
  optOuts: Set<string>;
  events: DeploymentEvent[];
  added: { event: QuoteEvent; quote: StoredQuote }[];
  changed: Set<StoredQuote>;
  addedReceipts: Receipt[];
}

interface Facts {
  counters: Counters | null;
  nowMs: number;
  receipts: Receipt[] | null;
  optOuts: string[];
  quotes: (StoredQuote & { optedOut: boolean })[] | null;
}

export const nothingWanted = (): Wanted => ({ requestKeys: [], customerIds: [], seqs: [] });
const lines = (items: (string | null)[]) => items.join("\n");
const array = (items: (number | boolean)[]) => `{${items.join()}}`;

export async function readFacts(sql: Sql, streamId: number, wanted: Wanted): Promise<Facts> {
  const values = [streamId, lines(wanted.requestKeys), lines(wanted.customerIds), array(wanted.seqs)];
  const [row] = await sql<{ facts: string }>(
    "SELECT open_batch($1, $2, $3, $4::text::bigint[])::text AS facts",
    values,
  );
  return JSON.parse(row.facts);
}

/** Locks a deployment's stream until the transaction ends, and reads what is wanted. */
export async function openBatch(
  sql: Sql,
  streamId: number,
  wanted = nothingWanted(),
  atMs = simulatedNow(),
): Promise<Batch> {
  const facts = await readFacts(sql, streamId, wanted);
  if (!facts.counters) throw new Refusal("not-found", "There is no such deployment");
  const batch: Batch = {
    streamId,
    atMs: Math.max(atMs ?? facts.nowMs, facts.counters.lastAtMs),
    counters: facts.counters,
    quotes: new Map(),
    latestByCustomer: new Map(),
    receipts: new Map(),
    optOuts: new Set(),
    events: [],
    added: [],
    changed: new Set(),
    addedReceipts: [],
  };
  await learnFacts(sql, batch, facts);
  return batch;
}

/** A quote that the batch already holds is kept as it is, since the batch may have changed it since the read. */
export async function learnFacts(sql: Sql, batch: Batch, { receipts, optOuts, quotes }: Facts): Promise<void> {
  for (const receipt of receipts ?? []) batch.receipts.set(receipt.key, receipt);
  for (const customerId of optOuts) batch.optOuts.add(customerId);
  const found = quotes?.filter(({ seq }) => !batch.quotes.has(seq)) ?? [];
  for (const quote of found) {
    rememberQuote(batch, quote);
    if (quote.optedOut) batch.optOuts.add(quote.customerId as string);
  }
  const seqs = found.flatMap(({ replacedBy }) =>
    replacedBy === null || batch.quotes.has(replacedBy) ? [] : replacedBy,
  );
  if (seqs.length > 0) await learnFacts(sql, batch, await readFacts(sql, batch.streamId, { ...nothingWanted(), seqs }));
}

/** Makes a quote visible to the batch's later commands. */
export function rememberQuote(batch: Batch, quote: StoredQuote): void {
  const { seq, customerId, requestId, subject } = quote;
  batch.quotes.set(seq, quote);
  if (customerId === null || subject === null) return;
  if ((batch.latestByCustomer.get(customerId)?.seq ?? -1) < seq) batch.latestByCustomer.set(customerId, quote);
  if (requestId !== null) batch.receipts.set(requestId, { key: requestId, quoteSeq: seq, fingerprint: subject });
}

export function addReceipt(batch: Batch, receipt: Receipt): void {
  batch.receipts.set(receipt.key, receipt);
  batch.addedReceipts.push(receipt);
}

/** The engine builds a quote's keys in canonical order, which saves sorting them. */
export function eventText(event: DeploymentEvent): string {
  return event.type === "quote" ? JSON.stringify(event) : canonicalJson(event);
}

const WRITE = `SELECT FROM write_batch($1, $2, $3, $4, $5, $6, $7, $8::text::bigint[], $9::text::bigint[], $10::text::bigint[],
  $11::text::bigint[], $12::text::integer[], $13::text::boolean[], $14::text::boolean[], $15, $16, $17, $18, $19, $20, $21, $22,
  $23::text::json, $24::text::json)`;

/**
 * Writes the events, quote rows and counters so far in one statement, and leaves the batch ready for more.
 * It is not async, so that a fault in building the statement is thrown before a commit can be sent behind it.
 */
export function writeBatch(sql: Sql, batch: Batch): Promise<unknown> {
  const { counters, events, added, changed, addedReceipts } = batch;
  if (events.length === 0 && addedReceipts.length === 0 && changed.size === 0) return Promise.resolve();
  Object.assign(batch, { events: [], added: [], changed: new Set(), addedReceipts: [] });
  const quoteEvents = added.map(({ event }) => event);
  const notices = quoteEvents.map((event) => event.notice);
  return sql(WRITE, [
    batch.streamId,
    counters.events - events.length,
    counters.events,
    JSON.stringify(counters),
    batch.atMs,
    lines(events.map((event) => event.type)),
    lines(events.map(eventText)),
    array(quoteEvents.map((event) => event.seq)),
    array(quoteEvents.map((event) => event.closesAtMs)),
    array(quoteEvents.map((event) => event.priceMinor)),
    array(quoteEvents.map((event) => event.baselineMinor)),
    array(quoteEvents.map((event) => event.promise)),
    array(quoteEvents.map((event) => event.first)),
    array(quoteEvents.map((event) => event.personalised)),
    lines(quoteEvents.map((event) => event.reason)),
    lines(quoteEvents.map((event) => event.lane)),
    lines(quoteEvents.map((event) => event.book)),
    lines(quoteEvents.map((event) => event.arm)),
    lines(added.map(({ quote }) => quote.requestId)),
    lines(added.map(({ quote }) => quote.customerId)),
    lines(added.map(({ quote }) => quote.subject)),
    notices.some((notice) => notice !== null) ? notices : null,
    changed.size > 0
      ? JSON.stringify([...changed], ["seq", "outcome", "refundedMinor", "replacedBy", "orderId"])
      : null,
    addedReceipts.length > 0 ? JSON.stringify(addedReceipts) : null,
  ]);
}
