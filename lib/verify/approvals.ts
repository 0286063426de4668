import { z } from "zod";
import type { EventActor, GovernanceEvent } from "@/lib/ledger/governance-event";
import { DEFAULT_POLICY } from "@/lib/policy/organisation-policy";
import { isGranted, type Permission, type Role } from "@/lib/policy/roles";
import { fail } from "./report";

interface LaunchReview {
  productKey: unknown;
  requesters: Set<string>;
  objectors: Set<string>;
  /** The latest revision, and who has approved or accepted it. */
  revisionHash: string;
  adjustedBy: string | null;
  approvers: Set<string>;
  acceptors: Set<string>;
}

const startSchema = z.object({ revisionHash: z.string(), quorum: z.int().min(1) });
const adoptionSchema = z.object({ policy: startSchema.pick({ quorum: true }) });

/** What the governance stream says of each launch. */
export interface Approvals {
  launches: Map<unknown, LaunchReview>;
  /** That of the policy in force. */
  quorum: number;
}

export function emptyApprovals(): Approvals {
  return { launches: new Map(), quorum: DEFAULT_POLICY.quorum };
}

/** Fails at a start that the reviews before it do not allow. */
export function readReview(approvals: Approvals, { type, actor, data }: GovernanceEvent): void {
  let launch = approvals.launches.get(data.launchId);
  const isLatest = launch?.revisionHash === data.revisionHash;
  switch (type) {
    case "launch.requested":
    case "launch.revised":
      launch = {
        productKey: data.productKey,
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
    case "launch.approved":
      launch?.objectors.delete(actor.id);
      if (isUserWho(actor, "launches.review") && isLatest) launch?.approvers.add(actor.id);
      return;
    case "launch.accepted":
      if (isUserWho(actor, "launches.start") && isLatest) launch?.acceptors.add(actor.id);
      return;
    case "launch.objected":
      launch?.approvers.delete(actor.id);
      launch?.acceptors.delete(actor.id);
      return void launch?.objectors.add(actor.id);
    case "launch.objection-lifted":
      return void launch?.objectors.delete(actor.id);
    case "launch.withdrawn":
    case "launch.superseded":
    case "launch.expired":
      return void approvals.launches.delete(data.launchId);
    case "policy.adopted":
      approvals.quorum = adoptionSchema.parse(data).policy.quorum;
      return;
    case "deployment.stopped":
    case "deployment.retired":
      // Whoever agreed before a stop had not seen why it came.
      for (const open of approvals.launches.values()) {
        if (open.productKey === data.productKey) Object.assign(open, { approvers: new Set(), acceptors: new Set() });
      }
      return;
    case "launch.started": {
      const start = startSchema.parse(data);
      if (start.quorum < approvals.quorum)
        fail(`It claims a quorum of ${start.quorum}, but the policy in force asks for ${approvals.quorum}`);
      checkReview(launch, start);
      approvals.launches.delete(data.launchId);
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

function isUserWho(actor: EventActor, permission: Permission): boolean {
  return actor.kind === "user" && actor.roles.some((role) => isGranted(permission, role as Role));
}
