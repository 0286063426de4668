import { DAY_MS } from "@/lib/durations";
import { Refusal } from "@/lib/refusal";
import { now, nowDate } from "../clock";
import { config } from "../config";
import { db, type Transaction } from "../db/client";
import { hashToken, newToken } from "./tokens";

export const LINK_LIFETIME_MS = { invitation: 7 * DAY_MS, reset: DAY_MS, firstAdmin: DAY_MS };

/** Returns the link's address, which is never stored. A person's earlier links stop working. */
export async function issueLink(
  transaction: Transaction,
  { userId, issuedBy, lifetimeMs }: { userId: string | null; issuedBy: string; lifetimeMs: number },
): Promise<string> {
  if (userId) await transaction.accountLink.deleteMany({ where: { userId } });
  const token = newToken();
  const expiresAt = new Date(now() + lifetimeMs);
  await transaction.accountLink.create({ data: { tokenHash: hashToken(token), userId, issuedBy, expiresAt } });
  return `${config().publicUrl}/welcome/${token}`;
}

/** Null once used, replaced or expired. Opening a link does not use it, so a chat preview does no harm. */
export function findLink(token: string, reader: Transaction = db()) {
  return reader.accountLink.findUnique({
    where: { tokenHash: hashToken(token), expiresAt: { gt: nowDate() } },
    include: { user: true },
  });
}

export function deadLink(): Refusal {
  return new Refusal("not-found", "This link has been used, replaced or has expired. Ask for a new one");
}
