import { VALIDITY_DAYS } from "@/lib/certify/document";
import { DAY_MS } from "@/lib/durations";
import type { Counters } from "@/lib/engine/counters";
import { CHECKS, type CheckKind, type Finding } from "@/lib/monitor/checks";
import { findProblems } from "@/lib/monitor/find-problems";
import { latestRevision, type Watch } from "@/lib/monitor/watch";
import { isRefusal } from "@/lib/refusal";
import { SYSTEM } from "../accounts/actor";
import { now } from "../clock";
import { db, sql } from "../db/client";
import type { Alert } from "../db/generated/client";
import { loadSetup } from "../deployments/setup";
import { stopDeployment } from "../launches/stop-deployment";
import { readPolicy } from "../policies/queries";
import { currentLift } from "./lift-summary";
import { reconcileAlerts } from "./reconcile-alerts";
import { readStoppingChecks } from "./stopping-checks";

interface Row {
  streamId: number;
  productId: string;
  productKey: string;
  baseline: string;
  features: string;
  counters: string;
  state: string;
  lift: string | null;
}

/** A stopped deployment is already on the baseline, so only what bears on its books or that price is still news. */
const RAISED_WHILE_STOPPED: CheckKind[] = ["silence", "floor-breach", "baseline-changed"];

/** Runs the checks on what has been followed so far, for the given streams or for all. */
export async function checkHealth(streamIds?: number[]): Promise<void> {
  if (streamIds?.length === 0) return;
  // Alerts are read first, so that one raised meanwhile is never resolved on older evidence.
  const open = await db().alert.findMany({ where: { openKey: { not: null } } });
  const rows = await sql<Row>(
    `SELECT stream_id AS "streamId", "productId", key AS "productKey", baseline, features, counters, state, lift
     FROM stream_watches JOIN streams ON streams.id = stream_id JOIN "Deployment" ON "streamId" = stream_id
       JOIN "Product" ON "Product".id = "productId"
     WHERE $1::integer[] IS NULL OR stream_id = ANY ($1)`,
    [streamIds],
  );
  if (rows.length === 0) return;
  const stopping = await readStoppingChecks();
  // A policy that allows younger data than certificates last brings every expiry forward.
  const soonerMs = Math.max(0, VALIDITY_DAYS - (await readPolicy()).policy.maxCertificateAgeDays) * DAY_MS;
  const failures: unknown[] = [];
  for (const row of rows) {
    const own = open.filter((alert) => alert.productId === row.productId);
    // One deployment's fault must not leave the others unchecked.
    await checkDeployment(row, own, stopping, soonerMs).catch((error) => failures.push(error));
  }
  if (failures.length > 0) throw failures[0];
}

async function checkDeployment(row: Row, open: Alert[], stopping: CheckKind[], soonerMs: number): Promise<void> {
  const { streamId, productId, productKey } = row;
  const counters: Counters = JSON.parse(row.counters);
  const watch: Watch = JSON.parse(row.state);
  if (latestRevision(watch)?.seq !== counters.startedSeq) return;
  const lift = await currentLift({ streamId, counters, watch }, JSON.parse(row.lift ?? "null"));
  const scope = { productId, productKey, revisionSeq: counters.startedSeq };
  if (counters.status === "retired") return reconcileAlerts(scope, open, []);

  const isRunning = counters.status === "running";
  const isOpen = (kind: CheckKind) =>
    open.some((alert) => alert.kind === kind && alert.revisionSeq === scope.revisionSeq);
  const isNews = ({ kind, untilMs }: Finding) =>
    isRunning
      ? typeof untilMs !== "number" || stopping.includes(kind)
      : RAISED_WHILE_STOPPED.includes(kind) || (isOpen(kind) && kind !== "low-budget");
  const { terms } = (await loadSetup(sql, streamId, counters)).config;
  const findings: (Finding & { stopped?: boolean })[] = findProblems({
    atMs: now(),
    terms: { ...terms, certificate: { ...terms.certificate, expiresAtMs: terms.certificate.expiresAtMs - soonerMs } },
    productBaseline: JSON.parse(row.baseline),
    productFeatures: JSON.parse(row.features),
    budget: counters.promises[counters.promises.length - 1].first,
    evidence: watch.evidence,
    arrivals: watch.arrivals,
    lift: lift.revision,
  }).filter(isNews);

  // The alert comes first, so no stop goes unexplained. After a crash between the two, the next check makes the stop.
  const cause = isRunning ? findings.find(({ kind }) => stopping.includes(kind)) : undefined;
  if (cause) cause.stopped = true;
  await reconcileAlerts(scope, open, findings, !isRunning).finally(() => cause && fallBack(productKey, cause));
}

async function fallBack(productKey: string, finding: Finding): Promise<void> {
  await stopDeployment(SYSTEM, { productKey, cause: `Health check: ${CHECKS[finding.kind].title}` }).catch((error) => {
    const wasStoppedMeanwhile = isRefusal(error) && error.kind === "conflict";
    if (!wasStoppedMeanwhile) throw error;
  });
}
