import type { Counters } from "@/lib/engine/counters";
import type { ArmSums, Cohort } from "@/lib/monitor/lift";
import type { Watch } from "@/lib/monitor/watch";
import { now } from "../clock";
import { sql } from "../db/client";
import { slotWidthSql } from "./page-of-stream";

export interface Watched {
  streamId: number;
  counters: Counters;
  watch: Watch;
}

interface ArmRow extends ArmSums {
  revision: number;
  arm: "treated" | "holdout";
  complete: boolean;
  purchases: number;
  mostPurchases: number;
  netMinor: number;
  netSquares: number;
  firstSlotMs: number;
  lastSlotMs: number;
}

export interface Cohorts {
  /** By revision, oldest first, each with the seq that started it. */
  gross: (Cohort & { seq: number })[];
  /** The same customers after refunds and the cost of what they bought. */
  net: Cohort[];
  margin: Cohort[];
  /** Customers whose lift period has yet to settle. They are in no cohort, or quick buyers would be over-counted. */
  waiting: number;
  customersPerMs: number;
}

/** Every quote made before this time is in the settled figures. */
export function settledUntil({ counters, watch }: Watched): number {
  const nothingOpen = counters.settledQuotes === counters.quotes && watch.settledThrough === counters.settledThrough;
  return nothingOpen ? now() : watch.settledAtMs;
}

/** The customers first quoted in a range, from the given revision on. The margin's squares are not kept. */
export async function readCohorts(
  watched: Watched,
  range: { fromMs: number; untilMs: number; fromSeq?: number },
  unitCostMinor = 0,
): Promise<Cohorts> {
  const { streamId, watch } = watched;
  // A period no longer than the window holds one offer, and is over as soon as that settles.
  const waitsMs = watch.revisions.map(({ liftPeriodMs, windowMs }) => (liftPeriodMs > windowMs ? liftPeriodMs : null));
  const slotEnd = `slot_ms + ${slotWidthSql(watch, "slot_ms")}`;
  const rows = await sql<ArmRow>(
    `SELECT revision, arm, coalesce(${slotEnd} + ($4::bigint[])[revision] <= $5, true) AS complete,
       sum(customers) AS customers, sum(purchases) AS purchases, max(most_purchases) AS "mostPurchases",
       sum(revenue_minor) AS "revenueMinor", sum(squares) AS squares, sum(net_minor) AS "netMinor",
       sum(net_squares) AS "netSquares", min(slot_ms) AS "firstSlotMs", max(${slotEnd}) AS "lastSlotMs"
     FROM lift_rollups WHERE stream_id = $1 AND slot_ms >= $2 AND slot_ms < $3 GROUP BY 1, 2, 3`,
    [streamId, range.fromMs, range.untilMs, waitsMs, settledUntil(watched)],
  );
  const cohortsOf = (sums: (row: ArmRow) => Omit<ArmSums, "customers">) =>
    watch.revisions.flatMap((revision, index) => {
      const own = rows.filter((row) => row.complete && row.revision === index + 1);
      if (own.length === 0 || revision.seq < (range.fromSeq ?? 0)) return [];
      const [treated, holdout] = ["treated", "holdout"].map((arm) => {
        const row = own.find((candidate) => candidate.arm === arm);
        return row ? { customers: row.customers, ...sums(row) } : { customers: 0, revenueMinor: 0, squares: 0 };
      });
      return [{ ...revision, mostPurchases: Math.max(...own.map((row) => row.mostPurchases)), treated, holdout }];
    });
  const count = (some: ArmRow[]) => some.reduce((total, row) => total + row.customers, 0);
  const spanMs = Math.max(...rows.map((row) => row.lastSlotMs)) - Math.min(...rows.map((row) => row.firstSlotMs));
  return {
    gross: cohortsOf(({ revenueMinor, squares }) => ({ revenueMinor, squares })),
    net: cohortsOf((row) => ({ revenueMinor: row.netMinor, squares: row.netSquares })),
    margin: cohortsOf((row) => ({ revenueMinor: row.netMinor - unitCostMinor * row.purchases, squares: 0 })),
    waiting: count(rows.filter((row) => !row.complete)),
    customersPerMs: rows.length === 0 ? 0 : count(rows) / spanMs,
  };
}
