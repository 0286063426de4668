import { hashOf } from "@/lib/ledger/canonical";
import { startRefusal } from "@/lib/policy/launch-state";
import { authorize, type Actor } from "../accounts/actor";
import { startDeployment } from "../deployments/change-deployment";
import { restrictionsFor } from "../restrictions/queries";
import { governed } from "../streams/governance";
import { assessLaunch, assessLaunches, type AssessedLaunch } from "./assess-launches";
import { endLaunch, gateRecord, recordLaunch, refuseIf } from "./launch-events";

/** Puts an approved revision into service at its first ramp step. It replaces what runs, and supersedes older requests. */
export async function startLaunch(
  actor: Actor,
  { launchId, revisionHash }: { launchId: string; revisionHash?: string },
): Promise<AssessedLaunch> {
  authorize(actor, "launches.start");
  return governed(actor, async (transaction, record) => {
    const launch = await assessLaunch(transaction, launchId, revisionHash);
    const { productId, revision, tally } = launch;
    refuseIf(startRefusal(launch.state, launch.gates, tally));
    refuseIf(hashOf(revision.terms) === revision.hash ? null : "The stored terms are not the ones that were approved");

    const { drawNonce, warmStart } = await transaction.revision.findUniqueOrThrow({ where: { id: revision.id } });
    const started = await startDeployment(transaction, {
      productId,
      actorId: actor.id,
      revisionId: revision.id,
      terms: revision.terms,
      drawNonce,
      warmStart: JSON.parse(warmStart),
      restrictions: await restrictionsFor(transaction, productId),
    });
    const event = await recordLaunch(record, "started", launch, {
      ...started,
      ...gateRecord(launch),
      revisionId: revision.id,
      quorum: launch.facts.policy.quorum,
      approvers: tally.approvers,
      acceptedBy: tally.acceptedBy,
    });

    const cause = `Launch ${launch.number} started`;
    const running = await transaction.launch.findFirst({ where: { productId, status: "running" } });
    if (running) await endLaunch(transaction, running.id, "replaced", event, cause);
    for (const older of await assessLaunches(transaction, {
      productId,
      status: "open",
      number: { lt: launch.number },
    })) {
      const superseded = await recordLaunch(record, "superseded", older, { by: launchId });
      await endLaunch(transaction, older.id, "superseded", superseded, cause);
    }
    const data = { status: "running", startedBy: actor.id, startedAt: new Date(event.atMs) };
    await transaction.launch.update({ where: { id: launchId }, data });
    return assessLaunch(transaction, launchId);
  });
}
