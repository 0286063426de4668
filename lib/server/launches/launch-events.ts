import type { GovernanceEvent } from "@/lib/ledger/governance-event";
import type { LaunchStatus } from "@/lib/policy/launch-state";
import { Refusal, type RefusalKind } from "@/lib/refusal";
import type { Transaction } from "../db/client";
import type { Recorder } from "../streams/governance";
import type { AssessedLaunch } from "./assess-launches";

/** What every event about a launch carries, which lets a verifier follow one revision from request to start. */
export function launchReference(launch: AssessedLaunch) {
  return { launchId: launch.id, productKey: launch.product.key, revisionHash: launch.revision.hash };
}

export function recordLaunch(
  record: Recorder,
  verb: string,
  launch: AssessedLaunch,
  data: GovernanceEvent["data"] = {},
) {
  return record(`launch.${verb}`, `launch:${launch.id}`, { ...launchReference(launch), ...data });
}

/** Marks a launch as ended by an event that has just been recorded. */
export async function endLaunch(
  transaction: Transaction,
  id: string,
  status: Exclude<LaunchStatus, "open" | "running">,
  event: GovernanceEvent,
  cause: string,
): Promise<void> {
  await transaction.launch.update({
    where: { id },
    data: { status, endedBy: event.actor.id, endedAt: new Date(event.atMs), endedSeq: event.seq, endedCause: cause },
  });
}

export function refuseIf(message: string | null, kind: RefusalKind = "conflict"): void {
  if (message !== null) throw new Refusal(kind, message);
}

/** The gates as they stood when they let a launch through. */
export function gateRecord({ gates }: AssessedLaunch) {
  return {
    gates: gates.map(({ id, title, status, measured, limit }) => ({ id, title, status, measured, limit })),
    waivers: gates.flatMap((gate) => gate.waiverId ?? []),
  };
}
