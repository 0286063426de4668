import { MINUTE_MS } from "@/lib/durations";
import { formatCount, formatDuration } from "@/lib/format";
import type { Finding } from "@/lib/monitor/checks";
import { readAuditHealth } from "../audit/health";
import { db, sql } from "../db/client";
import { reconcileAlerts } from "./reconcile-alerts";

/** Work that is this late has stalled. */
export const STALL_MS = 120_000;
const QUEUE_STALL_MS = 30 * MINUTE_MS;

/** The checks that concern no one product. */
export async function checkInstallation(): Promise<void> {
  const { unsignedForMs, failedCheck } = await readAuditHealth();
  const stalled = await stalledWork();
  const findings: Finding[] = [];
  if (failedCheck) findings.push({ kind: "failed-verification", message: failedCheck.message });
  if (unsignedForMs > STALL_MS) {
    const message = `The oldest event that is in no signed checkpoint was recorded ${formatDuration(unsignedForMs)} ago.`;
    findings.push({ kind: "stalled-signer", message });
  }
  if (stalled.length > 0) findings.push({ kind: "stalled-job", message: stalled.join(" ") });
  const open = await db().alert.findMany({ where: { productId: null, openKey: { not: null } } });
  await reconcileAlerts({ productId: null, productKey: null, revisionSeq: null }, open, findings);
}

async function stalledWork(): Promise<string[]> {
  // The registry imports this feature, so it cannot be loaded any earlier.
  const { ROUTINES } = await import("../jobs/registry");
  const routines = await sql<{ name: string; sinceMs: number | null; error: string | null }>(
    `SELECT name, error, (extract(epoch FROM clock_timestamp() - succeeded_at) * 1000)::float8 AS "sinceMs"
     FROM routines ORDER BY name`,
  );
  const late = routines.filter(({ name, sinceMs, error }) => {
    const lateAfterMs = ROUTINES[name]?.everyMs + (error === null ? 5 : 1) * STALL_MS;
    return sinceMs === null ? name in ROUTINES && error !== null : sinceMs > lateAfterMs;
  });
  const [{ jobs }] = await sql<{ jobs: number }>(
    `SELECT count(*) AS jobs FROM jobs WHERE status IN ('queued', 'running')
       AND coalesce(leased_until, created_at) < clock_timestamp() - interval '${QUEUE_STALL_MS} milliseconds'`,
  );
  return [
    ...late.map(({ name, error }) => `The routine "${name}" ${error === null ? "is overdue" : "keeps failing"}.`),
    ...(jobs > 0
      ? [`${formatCount(jobs, "job has", "jobs have")} waited over ${formatDuration(QUEUE_STALL_MS)}.`]
      : []),
  ];
}
