import type { Subject } from "@/lib/ledger/subject";
import { authorize, type Actor } from "../accounts/actor";
import type { Download } from "../api/operation";
import { nowDate } from "../clock";
import { db, sql } from "../db/client";
import { findCustomerRows } from "../logs/erase-log-rows";
import { findRejectedRows } from "../logs/find-rejected-rows";
import { REFUND_RECEIPT } from "../streams/batch";
import { governed } from "../streams/governance";
import { quotePages } from "./search-quotes";

/** All that Floorline holds of one customer, as JSON that can be handed to them. */
export async function exportCustomer(actor: Actor, customerId: string): Promise<Download> {
  authorize(actor, "audit.read");
  const quotes = [];
  for await (const page of quotePages({ timeZone: "UTC" }, { customerId, withIds: true })) {
    const details = await sql<{ subject: string | null; requestId: string | null; notice: string | null }>(
      `SELECT subject, request_id AS "requestId", notice,
         ARRAY(SELECT jsonb_build_object('requestId', key) || (fingerprint::jsonb - 'salt' - 'customerId') FROM receipts
               WHERE stream_id = id AND quote_seq = number AND NOT starts_with(key, $3)) AS "repeatRequests"
       FROM unnest($1::int[], $2::bigint[]) WITH ORDINALITY AS wanted(id, number, place)
       CROSS JOIN LATERAL (SELECT * FROM quotes WHERE stream_id = id AND seq = number LIMIT 1) quote ORDER BY place`,
      [page.map((quote) => quote.product.streamId), page.map((quote) => quote.seq), REFUND_RECEIPT],
    );
    for (const [
      place,
      { id, product, atMs, priceMinor, baselineMinor, reason, outcome, refundedMinor, orderId },
    ] of page.entries()) {
      const { subject, ...detail } = details[place];
      const { features, jurisdiction, optOut }: Partial<Subject> = JSON.parse(subject ?? "{}");
      const offer = {
        id,
        product: product.key,
        at: new Date(atMs),
        currency: product.currency,
        priceMinor,
        baselineMinor,
        reason,
      };
      quotes.push({ ...offer, outcome, refundedMinor, orderId, ...detail, features, jurisdiction, optOut });
    }
  }
  const logRecords = await findCustomerRows(customerId);
  const rejectedLogRows = await findRejectedRows(customerId);
  const optedOutAt = (await db().optOut.findUnique({ where: { customerId } }))?.createdAt ?? null;
  const subject = quotes.length > 0 ? `quote:${quotes[0].id}` : "customer:unnamed";
  await governed(actor, (_, record) =>
    record("customer.exported", subject, { quotes: quotes.length, logRows: logRecords.length }),
  );
  const body = JSON.stringify(
    { customerId, exportedAt: nowDate(), optedOutAt, quotes, logRecords, rejectedLogRows },
    null,
    2,
  );
  return { contentType: "application/json", filename: "customer-data.json", body };
}
