import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto";
import { LRUCache } from "lru-cache";
import { parseQuoteId } from "@/lib/ledger/quote-id";
import { Refusal } from "@/lib/refusal";
import { authorize, can, type Actor } from "../accounts/actor";
import { now } from "../clock";
import { db } from "../db/client";
import { findCustomerRows } from "../logs/erase-log-rows";
import { secretFor } from "../secrets";
import { singleton } from "../singleton";
import { governed } from "../streams/governance";
import { searchQuotes } from "./search-quotes";

const TICKET_LIFE_MS = 3_600_000;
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
  const recent = singleton("recent-look-ups", () => new LRUCache<string, true>({ max: 10_000, ttl: 60_000 }));
  const subject = quoteIds.length > 0 ? `quote:${quoteIds[0]}` : "customer:unnamed";
  const name = JSON.stringify([actor.id, quoteIds, data]);
  if (quoteIds.length > 0 && recent.has(name)) return;
  await governed(actor, (_, record) => record("customer.looked-up", subject, { ...data, quotes: quoteIds }));
  recent.set(name, true);
}

/** Everything that an id matches as a customer or as an order, recorded as a look-up even when that is nothing. */
export async function lookUp(actor: Actor, id: string, after?: string) {
  authorize(actor, "audit.read");
  const everywhere = { timeZone: "UTC" };
  const asCustomer = await searchQuotes(everywhere, { customerId: id, after });
  const asOrder = await searchQuotes(everywhere, { orderId: id });
  const logRows = await findCustomerRows(id);
  const optedOut = (await db().optOut.count({ where: { customerId: id } })) > 0;
  const quoteIds = [...asCustomer.quotes, ...asOrder.quotes].map((quote) => quote.id);
  await recordLookUp(actor, quoteIds, { logRows: logRows.length });
  return { asCustomer, asOrder: asOrder.quotes, logRows, optedOut };
}

/** Where a search for a quote, order or customer id leads. */
export async function resolveSearch(actor: Actor, text: string): Promise<{ quoteId: string } | { ticket: string }> {
  const place = parseQuoteId(text.trim());
  if (place && (await db().quote.count({ where: place })) > 0) return { quoteId: text.trim() };
  if (can(actor, "audit.read")) return { ticket: ticketFor(actor, text.trim()) };
  throw new Refusal("not-found", "There is no quote with this id. Only auditors can search by customer or order", "id");
}
