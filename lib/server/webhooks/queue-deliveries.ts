import { GOVERNANCE_STREAM_ID, type GovernanceEvent } from "@/lib/ledger/governance-event";
import { nowDate } from "../clock";
import { db, sql, type Transaction } from "../db/client";
import { eventTypesOf, messageBody } from "./messages";

const PAGE_EVENTS = 500;

export async function addDeliveries(
  transaction: Transaction,
  webhook: { id: string; format: string },
  events: GovernanceEvent[],
): Promise<void> {
  const stamps = { createdAt: nowDate(), nextAttemptAt: nowDate() };
  await transaction.webhookDelivery.createMany({
    data: events.map((event) => ({
      webhookId: webhook.id,
      type: event.type,
      body: messageBody(event, webhook.format),
      ...stamps,
    })),
  });
}

/**
 * The governance stream is the outbox: an event commits with its change, and each webhook's cursor commits with the
 * deliveries made from it. So nothing is announced that did not happen, and nothing that happened is missed.
 */
export async function queueDeliveries(): Promise<void> {
  const behind = await sql<{ id: string; format: string; topics: string[]; nextSeq: number; until: number }>(
    `SELECT "Webhook".id, format, topics, "nextSeq", least(size, "nextSeq" + ${PAGE_EVENTS}) AS until
     FROM "Webhook" JOIN streams ON streams.id = $1 WHERE "nextSeq" < size`,
    [GOVERNANCE_STREAM_ID],
  );
  for (const webhook of behind) {
    const { id, topics, nextSeq, until } = webhook;
    const rows = await sql<{ body: string }>(
      "SELECT body FROM events WHERE stream_id = $1 AND seq >= $2 AND seq < $3 AND type = ANY ($4) ORDER BY seq",
      [GOVERNANCE_STREAM_ID, nextSeq, until, eventTypesOf(topics)],
    );
    await db().$transaction(async (transaction) => {
      const { count } = await transaction.webhook.updateMany({ where: { id, nextSeq }, data: { nextSeq: until } });
      if (count === 1)
        await addDeliveries(
          transaction,
          webhook,
          rows.map(({ body }) => JSON.parse(body)),
        );
    });
  }
}
