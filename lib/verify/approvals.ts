import { z } from "zod";
import type { EventOf } from "@/lib/engine/events";
import type { GovernanceEvent } from "@/lib/ledger/governance-event";
import { isGranted, type Role } from "@/lib/policy/roles";
import { fail } from "./report";

interface LaunchReview {
  requesters: Set<string>;
  objectors: Set<string>;
  /** The latest revision, and who has approved or accepted it. */
  revisionHash: string;
  adjustedBy: string | null;
  approvers: Set<string>;
  acceptors: Set<string>;
}

const startSchema = z.object({
  productKey: z.string(),
  revisionHash: z.string(),
  streamId: z.int(),
  seq: z.int(),
  quorum: z.int().min(1),
});

/** What the governance stream says of each launch. */
export interface Approvals {
  launches: Map<unknown, LaunchReview>;
  /** Approved starts that no deployment's stream has yet shown, by `stream:seq`. */
  starts: Map<string, z.infer<typeof startSchema>>;
}

export function emptyApprovals(): Approvals {
  return { launches: new Map(), starts: new Map() };
}

export function readGovernanceEvent(approvals: Approvals, { type, actor, data }: GovernanceEvent): void {
  let launch = approvals.launches.get(data.launchId);
  switch (type) {
    case "launch.requested":
    case "launch.revised":
      launch = {
        requesters: launch?.requesters ?? new Set(),
        objectors: launch?.objectors ?? new Set(),
        revisionHash: String(data.revisionHash),
        adjustedBy: data.kind === "adjustment" ? String(data.person) : null,
        approvers: new Set(),
        acceptors: new Set(),
      };
      if (launch.adjustedBy === null) launch.requesters.add(String(data.person));
      approvals.launches.set(data.launchId, launch);
      return;
    case "launch.approved": {
      launch?.objectors.delete(actor.id);
      const mayReview = actor.kind === "user" && actor.roles.some((role) => isGranted("launches.review", role as Role));
      if (mayReview && launch?.revisionHash === data.revisionHash) launch?.approvers.add(actor.id);
      return;
    }
    case "launch.accepted":
      if (launch?.revisionHash === data.revisionHash) launch?.acceptors.add(actor.id);
      return;
    case "launch.objected":
      return void launch?.objectors.add(actor.id);
    case "launch.objection-lifted":
      return void launch?.objectors.delete(actor.id);
    case "launch.withdrawn":
    case "launch.superseded":
    case "launch.expired":
      return void approvals.launches.delete(data.launchId);
    case "launch.started": {
      const start = startSchema.parse(data);
      checkReview(launch, start);
      approvals.launches.delete(data.launchId);
      approvals.starts.set(`${start.streamId}:${start.seq}`, start);
    }
  }
}

function checkReview(launch: LaunchReview | undefined, { revisionHash, quorum }: z.infer<typeof startSchema>): void {
  if (launch?.revisionHash !== revisionHash) fail("It starts a revision that is not the latest of an open launch");
  const approvers = [...launch.approvers].filter((id) => !launch.requesters.has(id));
  if (approvers.length < quorum)
    fail(`It starts a revision with ${approvers.length} of ${quorum} independent approvals`);
  if (launch.objectors.size > 0) fail("It starts a launch over a standing objection");
  if (
    launch.adjustedBy !== null &&
    [...launch.approvers, ...launch.acceptors].every((id) => id === launch.adjustedBy)
  ) {
    fail("It starts an adjusted revision that only its adjuster has agreed to");
  }
}

export function requireApproved(approvals: Approvals, streamId: number, started: EventOf<"started">): void {
  const place = `${streamId}:${started.seq}`;
  if (approvals.starts.get(place)?.revisionHash !== started.revisionHash) {
    fail("The governance stream has no approved start of this revision");
  }
  approvals.starts.delete(place);
}

/** Catches a deployment left out of an export whole. `product` is the export's scope. */
export function requireEveryStartShown(approvals: Approvals, product: string | null): void {
  for (const { productKey, streamId, seq } of approvals.starts.values()) {
    if (product === null || product === productKey) {
      fail(`Governance started ${productKey} at event ${seq} of stream ${streamId}, which the export does not have`);
    }
  }
}
