import type { Reason } from "@/lib/engine/reasons";
import type { PeriodSales } from "@/lib/monitor/revenue-split";
import type { Span } from "@/lib/monitor/time-axis";
import { sql } from "../db/client";

const COLUMNS = {
  quotes: "quotes",
  priceMinor: "price_minor",
  baselineMinor: "baseline_minor",
  above: "above",
  below: "below",
  sales: "sales",
  revenueMinor: "revenue_minor",
  refundedMinor: "refunded_minor",
  settled: "settled",
  settledSales: "settled_sales",
  settledRevenueMinor: "settled_revenue_minor",
  sampled: "sampled",
  predictedSales: "predicted_sales",
  sampledSales: "sampled_sales",
};
const FIELDS = Object.keys(COLUMNS) as (keyof typeof COLUMNS)[];

export type Sums = Record<keyof typeof COLUMNS, number>;
export interface StepSums extends Sums {
  /** The index of the edge that it starts at. */
  step: number;
  reason: Reason;
}

const STEP = "width_bucket(slot_ms, $2::bigint[]) - 1";
const IN_SPAN = "stream_id = $1 AND slot_ms >= $3 AND slot_ms < $4";

export function readSteps(streamId: number, edges: number[], span: Span): Promise<StepSums[]> {
  return sql(
    `SELECT ${STEP} AS step, reason, ${FIELDS.map((field) => `sum(${COLUMNS[field]}) AS "${field}"`).join()}
     FROM quote_rollups WHERE ${IN_SPAN} GROUP BY 1, 2`,
    [streamId, edges, span.fromMs, span.untilMs],
  );
}

export function addUp(rows: Sums[]): Sums {
  const total = {} as Sums;
  for (const field of FIELDS) total[field] = rows.reduce((sum, row) => sum + row[field], 0);
  return total;
}

export interface BudgetPoint {
  atMs: number;
  promise: number;
  revenueMinor: number;
  headroomMinor: number;
  coverMinor: number;
  reserveMinor: number;
}

/** The last point of each step, and its lowest, so that a brief dip is not smoothed away. */
export function readBudgetPoints(streamId: number, edges: number[], span: Span): Promise<BudgetPoint[]> {
  return sql(
    `SELECT at_ms AS "atMs", promise, revenue_minor AS "revenueMinor", headroom_minor AS "headroomMinor",
       cover_minor AS "coverMinor", reserve_minor AS "reserveMinor"
     FROM (SELECT DISTINCT unnest(ARRAY[max(slot_ms), (min(ARRAY[headroom_minor, slot_ms]))[2]::bigint]) AS wanted
           FROM budget_points WHERE ${IN_SPAN} GROUP BY ${STEP}) steps,
       LATERAL (SELECT * FROM budget_points WHERE stream_id = $1 AND slot_ms = wanted LIMIT 1) point
     ORDER BY slot_ms`,
    [streamId, edges, span.fromMs, span.untilMs],
  );
}

export async function readSettledSales(streamId: number, span: Span): Promise<PeriodSales & Span> {
  const [sales] = await sql<PeriodSales>(
    `SELECT coalesce(sum(settled), 0) AS quotes, coalesce(sum(settled_sales), 0) AS sales,
       coalesce(sum(settled_revenue_minor), 0) AS "revenueMinor"
     FROM quote_rollups WHERE stream_id = $1 AND slot_ms >= $2 AND slot_ms < $3`,
    [streamId, span.fromMs, span.untilMs],
  );
  return { ...sales, ...span };
}
