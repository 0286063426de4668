import { FINE_SLOT_MS, SLOT_MS, type Watch } from "@/lib/monitor/watch";
import type { Sql } from "../db/client";

/** One step along a stream, inside one snapshot of the database. */
export interface Page {
  sql: Sql;
  streamId: number;
  watch: Watch;
}

export const SOLD = "outcome IN ('bought', 'late')";

/** SQL for the length of the slot that holds a time. */
export function slotWidthSql(watch: Watch, time: string): string {
  return `CASE WHEN ${time} < ${watch.fineUntilMs} THEN ${FINE_SLOT_MS} ELSE ${SLOT_MS} END`;
}

/** SQL for the start of that slot. */
export function slotSql(watch: Watch, time: string): string {
  return `${time} - ${time} % ${slotWidthSql(watch, time)}`;
}

/** SQL that adds the rows of `select` to stream $1's quote rollups. It gives the slot, the reason, then `columns`. */
export function addToQuoteRollups(columns: string[], select: string): string {
  return `INSERT INTO quote_rollups AS held (stream_id, slot_ms, reason, ${columns.join()})
    SELECT $1, * FROM (${select}) added
    ON CONFLICT (stream_id, slot_ms, reason) DO UPDATE SET ${addColumns(columns)}`;
}

export function addColumns(columns: string[]): string {
  return columns.map((column) => `${column} = held.${column} + excluded.${column}`).join();
}

/** SQL for the quote that an event's body names. The limit keeps it one probe of the key, whatever the statistics say. */
export const QUOTE_OF_EVENT = `LATERAL (
  SELECT * FROM quotes WHERE stream_id = $1 AND seq = (body::json ->> 'quote')::bigint LIMIT 1) quote`;

/** SQL for what such an event adds. */
export const EVENT_MONEY = `(type <> 'refund')::integer AS sales,
  CASE WHEN type = 'refund' THEN 0 ELSE price_minor END AS revenue,
  CASE WHEN type = 'refund' THEN (body::json ->> 'amountMinor')::bigint ELSE 0 END AS refunded`;
