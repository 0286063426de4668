import type { EventOf } from "@/lib/engine/events";
import { GOVERNANCE_STREAM_ID } from "@/lib/ledger/governance-event";
import { db, sql } from "../db/client";
import { withNames } from "./governance-trail";

export type ApprovalChain = Awaited<ReturnType<typeof readApprovalChain>>;

/** From a start back through its launch's reviews and waivers to the certificate and the log, as the trail records them. */
export async function readApprovalChain({ revisionId, terms }: EventOf<"started">) {
  const revision = await db().revision.findUnique({ where: { id: revisionId }, select: { launchId: true } });
  const certificate = await db().certificate.findUnique({
    where: { id: terms.certificate.id },
    select: { id: true, log: { select: { id: true, name: true } } },
  });
  const rows = await sql<{ body: string }>(
    `SELECT body FROM events WHERE stream_id = ${GOVERNANCE_STREAM_ID} AND strpos(body, $1) > 0
       AND type IN ('launch.requested', 'launch.revised', 'launch.approved', 'launch.accepted', 'launch.objected',
         'launch.objection-lifted', 'waiver.granted', 'waiver.revoked', 'launch.started') ORDER BY seq`,
    [`"launchId":"${revision?.launchId}"`],
  );
  return { launchId: revision?.launchId ?? null, certificate, steps: await withNames(rows) };
}
