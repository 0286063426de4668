import { MAX_PURCHASES } from "@/lib/monitor/lift";
import type { Watch } from "@/lib/monitor/watch";
import { addColumns, addToQuoteRollups, EVENT_MONEY, QUOTE_OF_EVENT, slotSql, SOLD, type Page } from "./page-of-stream";

const NEWLY_SETTLED = "stream_id = $1 AND seq > $2 AND seq <= $3";
const LIFT_SUMS = ["customers", "purchases", "revenue_minor", "squares", "net_minor", "net_squares"];

/** The select gives the slot, the revision, the arm, the most purchases and then the sums. */
const addToLiftRollups = (select: string) => `
  INSERT INTO lift_rollups AS held (stream_id, slot_ms, revision, arm, most_purchases, ${LIFT_SUMS.join()})
  SELECT $1, * FROM (${select}) added
  ON CONFLICT (stream_id, slot_ms, revision, arm)
  DO UPDATE SET ${addColumns(LIFT_SUMS)}, most_purchases = greatest(held.most_purchases, excluded.most_purchases)`;

const revisionSql = (watch: Watch) => `width_bucket(seq, '{${watch.revisions.map(({ seq }) => seq)}}'::bigint[])`;

/**
 * Counts the quotes up to `through` as settled, as their rows stand in this snapshot, and applies the late purchases
 * and refunds below `size` to quotes that were counted before. Most customers buy on their first quote or never, so
 * they cost one row of a scan. Only a later sale or an amendment looks a customer's history up.
 */
export async function rollUpSettled(page: Page, through: number, size: number): Promise<void> {
  const { watch } = page;
  const hasLaterSales = through > watch.settledThrough && (await countSettled(page, through));
  const hasAmendments = await page.sql(
    "SELECT FROM events WHERE stream_id = $1 AND seq >= $2 AND type IN ('late-purchase', 'refund') LIMIT 1",
    [page.streamId, watch.amended],
  );
  if (hasLaterSales || hasAmendments.length > 0) await amendCustomers(page, through);
  watch.settledThrough = through;
  watch.amended = size;
}

async function countSettled({ sql, streamId, watch }: Page, through: number): Promise<boolean> {
  const [{ lastAtMs, laterSales }] = await sql<{ lastAtMs: number | null; laterSales: boolean | null }>(
    `WITH parts AS (
       SELECT slot, reason, first, arm, revision, count(*) AS quotes, count(paid) AS sales, max(at_ms) AS last_at_ms,
         coalesce(sum(paid), 0) AS revenue, coalesce(sum(paid * paid), 0) AS squares,
         coalesce(sum(paid - refunded), 0) AS net, coalesce(sum((paid - refunded) * (paid - refunded)), 0) AS net_squares
       FROM (SELECT ${slotSql(watch, "at_ms")} AS slot, at_ms, reason, first, arm, ${revisionSql(watch)} AS revision,
               CASE WHEN ${SOLD} THEN price_minor::float8 END AS paid, refunded_minor::float8 AS refunded
             FROM quotes WHERE ${NEWLY_SETTLED} OFFSET 0) settled
       GROUP BY 1, 2, 3, 4, 5
     ), by_reason AS (${addToQuoteRollups(
       ["settled", "settled_sales", "settled_revenue_minor"],
       "SELECT slot, reason, sum(quotes), sum(sales), sum(revenue) FROM parts GROUP BY 1, 2",
     )}
     ), by_arm AS (${addToLiftRollups(
       `SELECT slot, revision, arm, 1, sum(quotes), sum(sales), sum(revenue), sum(squares), sum(net), sum(net_squares)
        FROM parts WHERE first AND arm IS NOT NULL GROUP BY 1, 2, 3`,
     )})
     SELECT max(last_at_ms) AS "lastAtMs", bool_or(NOT first AND sales > 0) AS "laterSales" FROM parts`,
    [streamId, watch.settledThrough, through],
  );
  watch.settledAtMs = lastAtMs ?? watch.settledAtMs;
  return laterSales === true;
}

/** For each customer whose total has changed, takes the old total out of their slot's sums and puts the new one in. */
async function amendCustomers({ sql, streamId, watch }: Page, through: number): Promise<void> {
  const periods = `('{${watch.revisions.map(({ liftPeriodMs }) => liftPeriodMs)}}'::bigint[])`;
  await sql(
    `WITH amendments AS (
       SELECT quote.seq, first, customer_id, at_ms, reason, ${EVENT_MONEY}
       FROM (SELECT type, body FROM events WHERE stream_id = $1 AND seq >= $4 AND type IN ('late-purchase', 'refund')
             OFFSET 0) money, ${QUOTE_OF_EVENT}
       WHERE quote.seq <= $2
     ), by_reason AS (${addToQuoteRollups(
       ["settled_sales", "settled_revenue_minor"],
       `SELECT ${slotSql(watch, "at_ms")}, reason, sum(sales), sum(revenue) FROM amendments GROUP BY 1, 2`,
     )}
     ), changes AS (
       SELECT seq, first, customer_id, at_ms, sales, revenue, refunded FROM amendments
       UNION ALL
       SELECT seq, first, customer_id, at_ms, 1, price_minor, refunded_minor FROM quotes
       WHERE ${NEWLY_SETTLED} AND NOT first AND ${SOLD}
     ), customers AS (
       SELECT opening.*, sum(sales) AS sales, sum(revenue) AS revenue, sum(refunded) AS refunded
       FROM changes, LATERAL (
         SELECT seq, at_ms, arm, customer_id, ${revisionSql(watch)} AS revision,
           at_ms + ${periods}[${revisionSql(watch)}] AS ends_at_ms
         FROM quotes WHERE stream_id = $1 AND first AND arm IS NOT NULL AND seq = CASE WHEN changes.first THEN changes.seq
           ELSE (SELECT seq FROM customer_quotes($1, changes.customer_id) ORDER BY seq LIMIT 1) END LIMIT 1) opening
       WHERE changes.at_ms < ends_at_ms GROUP BY 1, 2, 3, 4, 5, 6
     ), sides AS (
       SELECT ${slotSql(watch, "customers.at_ms")} AS slot, revision, arm, sign, least(side.sales, ${MAX_PURCHASES}) AS sales,
         side.revenue::float8 * kept AS revenue, (side.revenue - side.refunded)::float8 * kept AS net
       FROM customers, LATERAL (
         SELECT count(*) AS sales, coalesce(sum(price_minor), 0) AS revenue, coalesce(sum(refunded_minor), 0) AS refunded
         FROM (SELECT * FROM quotes WHERE stream_id = $1 AND seq = customers.seq
               UNION ALL SELECT * FROM customer_quotes($1, customers.customer_id) WHERE seq > customers.seq) own
         WHERE ${SOLD} AND seq <= $3 AND at_ms < ends_at_ms
       ) total, LATERAL (VALUES
         (1, total.sales, total.revenue, total.refunded),
         (-1, total.sales - customers.sales, total.revenue - customers.revenue, total.refunded - customers.refunded)
       ) side (sign, sales, revenue, refunded),
       LATERAL (SELECT ${MAX_PURCHASES} / greatest(side.sales, ${MAX_PURCHASES})::float8 AS kept) capped
     ) ${addToLiftRollups(
       `SELECT slot, revision, arm, max(sales), 0, sum(sign * sales), sum(sign * revenue), sum(sign * revenue * revenue),
          sum(sign * net), sum(sign * net * net) FROM sides GROUP BY 1, 2, 3`,
     )}`,
    [streamId, watch.settledThrough, through, watch.amended],
  );
}
