import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto";
import { LRUCache } from "lru-cache";
import { HOUR_MS, MINUTE_MS } from "@/lib/durations";
import { parseQuoteId, quoteId } from "@/lib/ledger/quote-id";
import { Refusal } from "@/lib/refusal";
import { authorize, can, type Actor } from "../accounts/actor";
import { now } from "../clock";
import { db, sql } from "../db/client";
import { findCustomerRows } from "../logs/erase-log-rows";
import { secretFor } from "../secrets";
import { singleton } from "../singleton";
import { governed } from "../streams/governance";
import { searchQuotes } from "./search-quotes";

const EVERYWHERE = { timeZone: "UTC" };
const TICKET_LIFE_MS = HOUR_MS;
const ticketKey = () => Buffer.from(secretFor("look-up-ticket"), "hex");

/** Stands for a customer or order id in a URL, so that no history or proxy log holds the id. It works for one person, for an hour. */
export function ticketFor(actor: Actor, id: string): string {
  const nonce = randomBytes(12);
  const cipher = createCipheriv("aes-256-gcm", ticketKey(), nonce).setAAD(Buffer.from(actor.id));
  const sealed = [cipher.update(JSON.stringify([id, now() + TICKET_LIFE_MS])), cipher.final()];
  return Buffer.concat([nonce, cipher.getAuthTag(), ...sealed]).toString("base64url");
}

export function openTicket(actor: Actor, ticket: string): string {
  authorize(actor, "audit.read");
  const expired = new Refusal("not-found", "This look-up has expired, or is someone else's. Search again");
  const bytes = Buffer.from(ticket, "base64url");
  let opened: [id: string, expiresAtMs: number];
  try {
    const decipher = createDecipheriv("aes-256-gcm", ticketKey(), bytes.subarray(0, 12), { authTagLength: 16 });
    decipher.setAAD(Buffer.from(actor.id)).setAuthTag(bytes.subarray(12, 28));
    opened = JSON.parse(Buffer.concat([decipher.update(bytes.subarray(28)), decipher.final()]).toString());
  } catch {
    throw expired;
  }
  if (opened[1] < now()) throw expired;
  return opened[0];
}

/** Records that someone saw a customer's data. Quotes stand for the customer. Reloading a page records nothing more. */
export async function recordLookUp(
  actor: Actor,
  quoteIds: string[],
  data: Record<string, unknown> = {},
): Promise<void> {
  authorize(actor, "audit.read");
  const recent = singleton("recent-look-ups", () => new LRUCache<string, true>({ max: 10_000, ttl: MINUTE_MS }));
  const subject = quoteIds.length > 0 ? `quote:${quoteIds[0]}` : "customer:unnamed";
  const name = JSON.stringify([actor.id, quoteIds, data]);
  if (quoteIds.length > 0 && recent.has(name)) return;
  await governed(actor, (_, record) => record("customer.looked-up", subject, { ...data, quotes: quoteIds }));
  recent.set(name, true);
}

/** Everything that an id matches as a customer or as an order, recorded as a look-up even when that is nothing. */
export async function lookUp(actor: Actor, id: string, after?: string) {
  authorize(actor, "audit.read");
  const asCustomer = await searchQuotes(EVERYWHERE, { customerId: id, after });
  const asOrder = await searchQuotes(EVERYWHERE, { orderId: id });
  const logRows = await findCustomerRows(id);
  const optedOut = (await db().optOut.count({ where: { customerId: id } })) > 0;
  const quoteIds = [...asCustomer.quotes, ...asOrder.quotes].map((quote) => quote.id);
  await recordLookUp(actor, quoteIds, { logRows: logRows.length });
  return { asCustomer, asOrder: asOrder.quotes, logRows, optedOut };
}

/** Where a search for a quote, order or customer id leads. An order with one quote goes straight to it. */
export async function resolveSearch(actor: Actor, id: string): Promise<{ quoteId: string } | { ticket: string }> {
  if (await isQuoteId(actor, id, "id")) return { quoteId: id };
  const { quotes } = await searchQuotes(EVERYWHERE, { orderId: id });
  const isAlsoCustomer = (await searchQuotes(EVERYWHERE, { customerId: id, limit: 1 })).quotes.length > 0;
  if (quotes.length !== 1 || isAlsoCustomer) return { ticket: ticketFor(actor, id) };
  await recordLookUp(actor, [quotes[0].id]);
  return { quoteId: quotes[0].id };
}

/** The quote that an id names. Of an order's or a customer's, it is the nearest to `besideId` on the same product. */
export async function findQuoteId(actor: Actor, id: string, besideId: string): Promise<string> {
  if (await isQuoteId(actor, id, "other")) return id;
  const { streamId, seq } = parseQuoteId(besideId) ?? { streamId: 0, seq: 0 };
  const [nearest] = await sql<{ seq: number }>(
    `SELECT seq FROM (SELECT seq FROM customer_quotes($1, $2) UNION ALL SELECT seq FROM quotes WHERE order_id = $2 AND stream_id + 0 = $1) found
     WHERE seq <> $3 ORDER BY abs(seq - $3) LIMIT 1`,
    [streamId, id, seq],
  );
  const found = nearest ? [quoteId(streamId, nearest.seq)] : [];
  await recordLookUp(actor, found);
  if (!nearest)
    throw new Refusal("not-found", "No other quote of this product has that customer, order or quote id", "other");
  return found[0];
}

/** Refuses any other kind of id to someone who may not look customers up. */
async function isQuoteId(actor: Actor, id: string, field: string): Promise<boolean> {
  const place = parseQuoteId(id);
  if (place && (await db().quote.count({ where: place })) > 0) return true;
  if (can(actor, "audit.read")) return false;
  throw new Refusal(
    "not-found",
    "There is no quote with this id. Only auditors can search by customer or order",
    field,
  );
}
