import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { Refusal } from "@/lib/refusal";
import { defineOperation } from "../api/operation";
import { sql } from "../db/client";
import { acknowledgeAlert } from "./acknowledge-alert";
import { alertFilterSchema, alertViewSchema, listAlerts } from "./list-alerts";
import { METRICS_CONTENT_TYPE, renderMetrics } from "./metrics";

const READY_WITHIN_MS = 3_000;
const tag = "Monitoring";
const response = z.object({ status: z.literal("ok") });

export const operations = [
  defineOperation({
    id: "readHealth",
    tag,
    summary: "Check that the process is alive",
    description: "It does not touch the database, so an outage there does not get the process restarted.",
    method: "GET",
    path: "/api/health",
    permission: "public",
    response,
    handle: async () => ({ status: "ok" as const }),
  }),
  defineOperation({
    id: "readReadiness",
    tag,
    summary: "Check that this instance can serve",
    description: "503 unless the database answers within three seconds and accepts writes.",
    method: "GET",
    path: "/api/ready",
    permission: "public",
    response,
    async handle() {
      const writable = sql("SELECT WHERE current_setting('transaction_read_only') = 'off'").catch(() => []);
      const rows = await Promise.race([writable, sleep(READY_WITHIN_MS, [], { ref: false })]);
      if (rows.length === 0) throw new Refusal("unavailable", "The database is not answering, or is read-only");
      return { status: "ok" as const };
    },
  }),
  defineOperation({
    id: "readMetrics",
    tag,
    summary: "Scrape Prometheus metrics",
    method: "GET",
    path: "/api/metrics",
    permission: "metrics.read",
    response: "text/plain",
    handle: async () => ({ contentType: METRICS_CONTENT_TYPE, body: await renderMetrics() }),
  }),
  defineOperation({
    id: "listAlerts",
    tag,
    summary: "List alerts, newest first",
    method: "GET",
    path: "/api/v1/alerts",
    permission: "view",
    query: alertFilterSchema,
    response: z.object({ alerts: z.array(alertViewSchema), next: z.string().nullable() }),
    handle: ({ query }) => listAlerts(query),
  }),
  defineOperation({
    id: "acknowledgeAlert",
    tag,
    summary: "Acknowledge an alert",
    method: "POST",
    path: "/api/v1/alerts/{id}/acknowledge",
    permission: "deployments.stop",
    params: z.object({ id: z.uuid() }),
    response,
    handle: ({ actor, params }) =>
      acknowledgeAlert(actor, { alertId: params.id }).then(() => ({ status: "ok" as const })),
  }),
];
