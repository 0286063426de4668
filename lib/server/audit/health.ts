import { describeFailure } from "@/lib/verify/report";
import { now } from "../clock";
import { sql } from "../db/client";
import { listTrailChecks } from "./check-trail";

export interface AuditHealth {
  /** The age of the oldest event that is in no checkpoint, or 0. */
  unsignedForMs: number;
  /** The latest check of the trail, if it failed. */
  failedCheck: { id: string; message: string } | null;
}

export async function readAuditHealth(): Promise<AuditHealth> {
  const [{ oldestMs }] = await sql<{ oldestMs: number | null }>(
    `SELECT min((body::json ->> 'atMs')::bigint) AS "oldestMs" FROM streams
     CROSS JOIN LATERAL (SELECT body FROM events WHERE stream_id = streams.id
       AND seq = (SELECT coalesce(max(size), 0) FROM checkpoints WHERE stream_id = streams.id) LIMIT 1) unsigned`,
  );
  const [check] = await listTrailChecks(1);
  const failure = check?.report.failure;
  return {
    unsignedForMs: oldestMs === null ? 0 : Math.max(0, now() - oldestMs),
    failedCheck: failure ? { id: check.id, message: describeFailure(failure) } : null,
  };
}
