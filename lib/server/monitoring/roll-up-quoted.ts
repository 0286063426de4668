import { observeArrivals } from "@/lib/monitor/arrivals";
import { observeAssignments } from "@/lib/monitor/evidence";
import { observeLateness } from "@/lib/monitor/lateness";
import { latestRevision, watchChange } from "@/lib/monitor/watch";
import { now } from "../clock";
import { addToQuoteRollups, EVENT_MONEY, QUOTE_OF_EVENT, slotSql, type Page } from "./page-of-stream";

const IN_PAGE = "stream_id = $1 AND seq >= $2 AND seq < $3";
const COLUMNS = "quotes price_minor baseline_minor above below sales revenue_minor refunded_minor".split(" ");

interface Totals {
  quotes: number;
  sales: number;
  /** Sales of this revision's quotes since the last excluded window, and the late ones among them. */
  judged: number;
  late: number;
  treated: number;
  holdout: number;
  forced: number;
}

/** Counts the quotes, purchases and refunds in the events up to `until`, without waiting for any window to close. */
export async function rollUpQuoted({ sql, streamId, watch }: Page, until: number): Promise<void> {
  const range = [streamId, watch.followed, until];
  const changes = await sql<{ body: string }>(
    `SELECT body FROM events WHERE ${IN_PAGE} AND type IN ('started', 'stopped', 'excluded') ORDER BY seq`,
    range,
  );
  for (const { body } of changes) watchChange(watch, JSON.parse(body));

  const slot = slotSql(watch, "at_ms");
  const [totals] = await sql<Totals>(
    `WITH quoted AS (
       SELECT ${slot} AS slot, reason, CASE WHEN first AND seq > $4 THEN arm END AS enrolled, count(*) AS quotes,
         sum(price_minor::float8) AS price, sum(baseline_minor::float8) AS baseline,
         count(*) FILTER (WHERE price_minor > baseline_minor) AS above,
         count(*) FILTER (WHERE price_minor < baseline_minor) AS below
       FROM quotes WHERE ${IN_PAGE} GROUP BY 1, 2, 3
     ), paid AS (
       SELECT slot, reason, sum(sales) AS sales, sum(revenue::float8) AS revenue, sum(refunded::float8) AS refunded,
         sum(sales) FILTER (WHERE judged) AS judged, count(*) FILTER (WHERE judged AND type = 'late-purchase') AS late
       FROM (SELECT ${slot} AS slot, reason, ${EVENT_MONEY}, type, seq > $4 AND at_ms >= $5 AS judged
             FROM (SELECT type, body FROM events WHERE ${IN_PAGE}
                     AND (type = 'outcome' AND body LIKE '%"bought":true%' OR type = 'late-purchase' OR type = 'refund')
                   OFFSET 0) money, ${QUOTE_OF_EVENT}) reported
       GROUP BY 1, 2
     ), saved AS (${addToQuoteRollups(
       COLUMNS,
       `SELECT slot, reason, sum(quotes), sum(price), sum(baseline), sum(above), sum(below),
          sum(sales), sum(revenue), sum(refunded)
        FROM (SELECT slot, reason, quotes, price, baseline, above, below, 0 AS sales, 0 AS revenue, 0 AS refunded FROM quoted
              UNION ALL SELECT slot, reason, 0, 0, 0, 0, 0, sales, revenue, refunded FROM paid) parts
        GROUP BY 1, 2`,
     )})
     SELECT coalesce(sum(quotes), 0)::integer AS quotes, (SELECT coalesce(sum(sales), 0)::integer FROM paid) AS sales,
       (SELECT coalesce(sum(judged), 0)::integer FROM paid) AS judged,
       (SELECT coalesce(sum(late), 0)::integer FROM paid) AS late,
       coalesce(sum(quotes) FILTER (WHERE enrolled = 'treated'), 0)::integer AS treated,
       coalesce(sum(quotes) FILTER (WHERE enrolled = 'holdout'), 0)::integer AS holdout,
       coalesce(sum(quotes) FILTER (WHERE enrolled = 'treated' AND reason = 'forced'), 0)::integer AS forced
     FROM quoted`,
    [...range, latestRevision(watch).seq, Math.max(0, ...watch.exclusions.map(({ untilMs }) => untilMs))],
  );
  observeArrivals(watch.arrivals, totals.quotes, totals.sales, now());
  observeLateness(watch.evidence.lateness, totals.judged, totals.late);
  observeAssignments(watch.evidence, totals.treated, totals.holdout, totals.forced);
  watch.followed = until;
}
