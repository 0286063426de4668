import type { QuoteState } from "@/lib/engine/counters";
import { step } from "@/lib/engine/step";
import { now } from "../clock";
import { sql as query } from "../db/client";
import { withTransaction } from "../db/with-transaction";
import { openBatch, writeBatch } from "../streams/batch";
import { loadSetup } from "./setup";

/** Few enough that the quotes waiting on the stream's lock hardly notice. */
const PAGE = 1_000;

const OLDEST_OPEN = `
  SELECT seq, price_minor AS "priceMinor", closes_at_ms AS "closesAtMs", reason, promise, book, lane, outcome,
    replaced_by IS NOT NULL AS voided, refunded_minor AS "refundedMinor"
  FROM quotes WHERE stream_id = $1 AND seq > $2 ORDER BY seq LIMIT ${PAGE}`;

/** Settles every quote whose window has closed, in quote order, and returns how many. */
export async function settleDeployment(streamId: number): Promise<number> {
  let total = 0;
  for (let count = PAGE; count === PAGE; total += count) count = await settlePage(streamId);
  return total;
}

function settlePage(streamId: number): Promise<number> {
  return withTransaction(async (sql) => {
    const batch = await openBatch(sql, streamId);
    const { counters, atMs } = batch;
    const { config, pricer } = await loadSetup(sql, streamId, counters);
    const oldestOpen = await sql<QuoteState>(OLDEST_OPEN, [streamId, counters.settledThrough]);
    const event = step(config, pricer, counters, { type: "settle", oldestOpen }, atMs);
    if (event?.type !== "settled") return 0;
    batch.events.push(event);
    await writeBatch(sql, batch);
    return event.count;
  });
}

/** Takes the deployments a page at a time in turn, so that a busy one cannot starve the rest. */
export async function settleDeployments(): Promise<void> {
  let due = await query<{ id: number }>(
    `SELECT id FROM streams WHERE id > 0 AND $1 >= (
       SELECT closes_at_ms FROM quotes
       WHERE stream_id = id AND seq > (counters::json ->> 'settledThrough')::bigint ORDER BY seq LIMIT 1)`,
    [now()],
  );
  while (due.length > 0) {
    const behind = [];
    for (const stream of due) if ((await settlePage(stream.id)) === PAGE) behind.push(stream);
    due = behind;
  }
}
