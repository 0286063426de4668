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
  const ofLaunch = `"launchId":"${revision?.launchId}"`;
  const own = await readSteps([ofLaunch]);
  // A waiver is for a certificate, so it may have been granted on an earlier launch.
  const waivers = own.flatMap(({ data }) => (data.waivers as string[] | undefined) ?? []);
  const steps = waivers.length === 0 ? own : await readSteps([ofLaunch, ...waivers.map((id) => `"waiver:${id}"`)]);
  return { launchId: revision?.launchId ?? null, certificate, steps };
}

async function readSteps(marks: string[]) {
  const rows = await sql<{ body: string }>(
    `SELECT body FROM events WHERE stream_id = ${GOVERNANCE_STREAM_ID}
       AND EXISTS (SELECT FROM unnest($1::text[]) mark WHERE strpos(body, mark) > 0)
       AND type IN ('launch.requested', 'launch.revised', 'launch.approved', 'launch.accepted', 'launch.objected',
         'launch.objection-lifted', 'waiver.granted', 'waiver.revoked', 'launch.started') ORDER BY seq`,
    [marks],
  );
  return withNames(rows);
}
