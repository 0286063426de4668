import { headroomMinor, nextReserveMinor, type Budget } from "@/lib/engine/budget";
import { stageOf, type Counters, type Stage } from "@/lib/engine/counters";
import { CHECKS, type CheckKind } from "@/lib/monitor/checks";
import type { Lift } from "@/lib/monitor/lift";
import { sql } from "../db/client";
import { loadSetup } from "../deployments/setup";
import type { LiftSummary } from "./lift-summary";

export interface Serving {
  stage: Stage;
  rampShare: number;
  hasHoldout: boolean;
  quotes: number;
  openQuotes: number;
  draws: number;
  /** The promised budget. */
  budget: Budget;
  headroomMinor: number;
  reserveMinor: number;
  lift: Lift | null;
  /** Events that the rollups and checks have yet to see. */
  backlog: number;
}

export interface PortfolioEntry {
  key: string;
  name: string;
  currency: string;
  hasLog: boolean;
  hasCertificate: boolean;
  openLaunches: number;
  criticalAlerts: number;
  openAlerts: number;
  /** Null until the product's first launch starts. */
  serving: Serving | null;
}

interface Row extends Omit<PortfolioEntry, "serving" | "criticalAlerts" | "openAlerts"> {
  streamId: number | null;
  counters: string | null;
  lift: string | null;
  followed: number | null;
  alerts: CheckKind[];
}

/** Every product by name, in one statement that reads no rollup. */
export async function readPortfolio(): Promise<PortfolioEntry[]> {
  const rows = await sql<Row>(
    `SELECT key, name, currency, "streamId", counters, lift, followed, coalesce(alerts.kinds, '{}') AS alerts,
       EXISTS (SELECT FROM "Log" WHERE "productId" = product.id AND status = 'ready') AS "hasLog",
       EXISTS (SELECT FROM "Certificate" WHERE "productId" = product.id) AS "hasCertificate",
       (SELECT count(*) FROM "Launch" WHERE "productId" = product.id AND status = 'open') AS "openLaunches"
     FROM "Product" product LEFT JOIN "Deployment" ON "productId" = product.id
       LEFT JOIN streams ON streams.id = "streamId" LEFT JOIN stream_watches ON stream_id = "streamId"
       LEFT JOIN (SELECT "productId" AS id, array_agg(kind) AS kinds FROM "Alert" WHERE "openKey" IS NOT NULL GROUP BY 1)
         alerts ON alerts.id = product.id
     ORDER BY lower(name), key`,
  );
  const entries: PortfolioEntry[] = [];
  for (const row of rows) {
    const { streamId, counters, lift, followed, alerts, ...product } = row;
    const criticalAlerts = alerts.filter((kind) => CHECKS[kind].severity === "critical").length;
    entries.push({ ...product, openAlerts: alerts.length, criticalAlerts, serving: await servingOf(row) });
  }
  return entries;
}

async function servingOf(row: Row): Promise<Serving | null> {
  if (row.streamId === null || row.counters === null) return null;
  const counters: Counters = JSON.parse(row.counters);
  const { terms } = (await loadSetup(sql, row.streamId, counters)).config;
  const promise = counters.promises[counters.promises.length - 1];
  const summary: LiftSummary | null = JSON.parse(row.lift ?? "null");
  return {
    stage: stageOf(counters, terms),
    rampShare: terms.ramp[counters.rampStep],
    hasHoldout: terms.holdoutShare > 0,
    quotes: counters.quotes,
    openQuotes: counters.quotes - counters.settledQuotes,
    draws: counters.draws,
    budget: promise.first,
    headroomMinor: headroomMinor(promise.first),
    reserveMinor: nextReserveMinor(promise.first),
    lift: summary && summary.startedSeq >= promise.startedSeq ? summary.promise : null,
    backlog: counters.events - (row.followed ?? 0),
  };
}
