import { collectDefaultMetrics, Counter, Gauge, Registry } from "prom-client";
import { coverMinor } from "@/lib/engine/budget";
import { toMajor } from "@/lib/engine/money";
import { readAuditHealth } from "../audit/health";
import { pool, sql } from "../db/client";
import { singleton } from "../singleton";
import { readPortfolio, type Serving } from "./read-portfolio";

export const METRICS_CONTENT_TYPE = Registry.PROMETHEUS_CONTENT_TYPE;

type ProductMetric = [name: string, help: string, read: (serving: Serving) => number | undefined];

const COUNTS: ProductMetric[] = [
  ["quotes_total", "Quotes served", (serving) => serving.quotes],
  ["random_quotes_total", "Quotes whose price was drawn at random", (serving) => serving.draws],
  ["open_quotes", "Quotes that have not settled", (serving) => serving.openQuotes],
  ["monitor_backlog_events", "Events that the health checks have yet to see", (serving) => serving.backlog],
];

const AMOUNTS: ProductMetric[] = [
  ["headroom", "Settled revenue above the promised floor", (serving) => serving.headroomMinor],
  [
    "cover",
    "The budget if no open quote sold. Below the reserve, quotes are forced",
    ({ budget }) => coverMinor(budget),
  ],
  ["reserve", "What the budget must cover for a quote to be admitted", (serving) => serving.reserveMinor],
  ["lift", "Revenue per customer, treated less holdout", ({ lift }) => lift?.liftMinor],
  ["lift_low", "The lower end of the lift's 95% interval", ({ lift }) => lift?.lowMinor],
  ["lift_high", "The upper end of the lift's 95% interval", ({ lift }) => lift?.highMinor],
];

/** Each gives a `value`, and its other columns are labels. */
const QUERIES = [
  [
    "open_alerts",
    "Alerts that are open",
    ["product", "kind"],
    `SELECT coalesce(key, '') AS product, kind, count(*) AS value FROM "Alert" LEFT JOIN "Product" ON "Product".id = "productId"
     WHERE "openKey" IS NOT NULL GROUP BY 1, 2`,
  ],
  [
    "jobs",
    "Jobs that have not finished",
    ["status"],
    "SELECT status, count(*) AS value FROM jobs WHERE status IN ('queued', 'running') GROUP BY 1",
  ],
  [
    "routine_success_timestamp_seconds",
    "When each routine last succeeded",
    ["routine"],
    "SELECT name AS routine, coalesce(extract(epoch FROM succeeded_at), 0)::float8 AS value FROM routines",
  ],
  [
    "pending_webhook_deliveries",
    "Webhook deliveries still being tried",
    [],
    `SELECT count(*) AS value FROM "WebhookDelivery" WHERE "nextAttemptAt" IS NOT NULL`,
  ],
] as const;

function processMetrics(): Registry {
  const register = new Registry();
  collectDefaultMetrics({ register });
  return register;
}

/** Read from the database at each scrape, so every instance gives the same figures and serving counts nothing. */
export async function renderMetrics(): Promise<string> {
  const registry = new Registry();
  const metric = (name: string, help: string, labelNames: readonly string[] = []) => {
    const options = { name: `floorline_${name}`, help, labelNames, registers: [registry] };
    return name.endsWith("_total") ? new Counter(options) : new Gauge(options);
  };
  const deployed = (await readPortfolio()).flatMap(({ key, currency, serving }) =>
    serving ? [{ product: key, currency, serving }] : [],
  );
  const stages = metric("deployment_stage", "1 for the stage that a deployment is in", ["product", "stage"]);
  for (const { product, serving } of deployed) stages.inc({ product, stage: serving.stage }, 1);
  for (const [name, help, read] of COUNTS) {
    const counts = metric(name, help, ["product"]);
    for (const { product, serving } of deployed) counts.inc({ product }, read(serving));
  }
  for (const [name, help, read] of AMOUNTS) {
    const amounts = metric(name, `${help}, in major units`, ["product", "currency"]);
    for (const { product, currency, serving } of deployed) {
      const minor = read(serving);
      if (minor !== undefined) amounts.inc({ product, currency }, toMajor(minor, currency));
    }
  }
  for (const [name, help, labelNames, query] of QUERIES) {
    const values = metric(name, help, labelNames);
    for (const { value, ...labels } of await sql<{ value: number }>(query)) values.inc(labels, value);
  }
  metric("unsigned_seconds", "The age of the oldest event in no checkpoint").inc(
    (await readAuditHealth()).unsignedForMs / 1_000,
  );
  metric("database_waiting", "Requests waiting for a database connection on this instance").inc(pool().waitingCount);
  return Registry.merge([registry, singleton("process-metrics", processMetrics)]).metrics();
}
