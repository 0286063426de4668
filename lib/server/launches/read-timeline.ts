import { GOVERNANCE_STREAM_ID, type GovernanceEvent } from "@/lib/ledger/governance-event";
import { percent } from "@/lib/policy/wording";
import { actorNames } from "../accounts/queries";
import { sql } from "../db/client";
import type { AssessedLaunch } from "./assess-launches";

export interface TimelineEntry {
  seq: number;
  atMs: number;
  actorId: string;
  /** Completes a sentence that begins with the actor's name. */
  deed: string;
  text: string;
  sharedAccess: boolean;
}

function deedOf({ type, data }: GovernanceEvent, revision: string): string {
  const gate = `“${data.gateTitle}”`;
  const deeds: Record<string, string> = {
    "launch.requested": "requested the launch",
    "launch.revised": data.kind === "adjustment" ? `adjusted the terms, making ${revision}` : `made ${revision}`,
    "launch.approved": `approved ${revision}`,
    "launch.accepted": `accepted ${revision}`,
    "launch.objected": `objected to ${revision}`,
    "launch.objection-lifted": "lifted their objection",
    "launch.commented": "commented",
    "launch.started": `started ${revision}`,
    "launch.ramped": `ramped to ${percent(Number(data.share))} of customers`,
    "launch.withdrawn": "withdrew the launch",
    "launch.superseded": "started a newer launch, which superseded this one",
    "launch.expired": "closed the request, which had expired",
    "deployment.stopped": "stopped it",
    "deployment.retired": "retired it",
    "waiver.requested": `asked for a waiver of ${gate}`,
    "waiver.granted": `waived ${gate}`,
    "waiver.declined": `declined to waive ${gate}`,
    "waiver.revoked": `revoked the waiver of ${gate}`,
  };
  return deeds[type] ?? type;
}

/** A launch's governance events, oldest first, and the names of everyone that its page mentions. */
export async function readTimeline(
  launch: AssessedLaunch,
): Promise<{ entries: TimelineEntry[]; names: Record<string, string> }> {
  const rows = await sql<{ body: string }>(
    `SELECT body FROM events
     WHERE stream_id = $1 AND type ~ '^(launch|waiver|deployment)\\.' AND strpos(body, $2) > 0 ORDER BY seq`,
    [GOVERNANCE_STREAM_ID, `"launchId":"${launch.id}"`],
  );
  const entries = rows.map(({ body }) => {
    const event: GovernanceEvent = JSON.parse(body);
    const { seq, atMs, data } = event;
    const revision = launch.revisions.find(({ hash }) => hash === data.revisionHash);
    const written = data.revision ? revision?.note : launch.reviews.find((review) => review.seq === seq)?.text;
    const text = String(written ?? data.reason ?? data.cause ?? "");
    const deed = deedOf(event, `revision ${revision?.number}`);
    return { seq, atMs, actorId: event.actor.id, deed, text, sharedAccess: data.sharedAccess === true };
  });
  const names = await actorNames([
    ...entries.map((entry) => entry.actorId),
    ...launch.tally.requesters,
    ...launch.waivers.flatMap((waiver) => [waiver.requestedBy, waiver.decidedBy]),
  ]);
  return { entries, names };
}
