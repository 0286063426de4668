import { z } from "zod";
import { canonicalJson } from "@/lib/ledger/canonical";
import { parseInput } from "@/lib/parse-input";
import { organisationPolicySchema } from "@/lib/policy/organisation-policy";
import { policyChanges } from "@/lib/policy/policy-changes";
import { reasonSchema } from "@/lib/policy/reason";
import { Refusal } from "@/lib/refusal";
import { authorize, type Actor } from "../accounts/actor";
import { peopleWho, sharesAccess } from "../launches/people";
import { nowDate } from "../clock";
import type { Transaction } from "../db/client";
import type { Policy } from "../db/generated/client";
import { governed, type Recorder } from "../streams/governance";
import { pinPolicy } from "./pin-policy";
import { readPolicy } from "./queries";
import { tryPolicy } from "./try-policy";

export const proposalSchema = z.strictObject({
  policy: organisationPolicySchema,
  basedOn: z.int(),
  reason: reasonSchema,
});

/** A change that only tightens is adopted at once. One that loosens anything waits for a second person. */
export async function proposePolicy(actor: Actor, input: z.input<typeof proposalSchema>) {
  authorize(actor, "policy.write");
  const { policy, basedOn, reason } = parseInput(proposalSchema, input);
  await tryPolicy(actor, policy);
  return governed(actor, async (transaction, record) => {
    await pinPolicy(transaction);
    const inForce = await readPolicy(transaction);
    if (inForce.policyVersion !== basedOn) {
      throw new Refusal(
        "conflict",
        `The policy is now at version ${inForce.policyVersion}. Reload it and make your change again`,
      );
    }
    const changes = policyChanges(inForce.policy, policy);
    if (changes.length === 0) throw new Refusal("invalid", "This is the policy already in force");
    await transaction.policy.deleteMany({ where: { status: "draft", proposedBy: actor.id } });
    const proposal = await transaction.policy.create({
      data: {
        body: canonicalJson(policy),
        basedOn,
        reason,
        status: "proposed",
        proposedBy: actor.id,
        createdAt: nowDate(),
      },
    });
    const loosens = changes.some((change) => change.loosens);
    await record("policy.proposed", `policy:${proposal.id}`, { basedOn, changes, loosens, reason });
    if (!loosens) await adopt(transaction, record, proposal, actor);
    return { id: proposal.id, adopted: !loosens };
  });
}

/** Its author may withdraw a proposal, but never adopt it. */
export async function decidePolicy(actor: Actor, input: { id: string; adopt: boolean }): Promise<void> {
  authorize(actor, "policy.review");
  await governed(actor, async (transaction, record) => {
    const proposal = await transaction.policy.findUnique({ where: { id: input.id } });
    if (!proposal || proposal.status === "draft") throw new Refusal("not-found", "There is no such proposal");
    if (proposal.status !== "proposed") throw new Refusal("conflict", `This proposal is already ${proposal.status}`);
    if (!input.adopt) {
      const data = { status: "rejected", decidedBy: actor.id, decidedAt: nowDate() };
      await transaction.policy.update({ where: { id: proposal.id }, data });
      return void (await record("policy.rejected", `policy:${proposal.id}`));
    }
    if (proposal.proposedBy === actor.id) {
      throw new Refusal("forbidden", "You proposed this change, so someone else must approve it");
    }
    if (!(await peopleWho(transaction))("policy.review").includes(actor.id)) {
      throw new Refusal("forbidden", "You no longer have a role that reviews policy");
    }
    await adopt(transaction, record, proposal, actor);
  });
}

async function adopt(transaction: Transaction, record: Recorder, proposal: Policy, actor: Actor): Promise<void> {
  const version = (await readPolicy(transaction)).policyVersion + 1;
  const decided = { decidedBy: actor.id, decidedAt: nowDate() };
  await transaction.policy.update({ where: { id: proposal.id }, data: { status: "adopted", version, ...decided } });
  // Any other proposal was written against the old version, and adopting it would undo this one unseen.
  await transaction.policy.updateMany({ where: { status: "proposed" }, data: { status: "outdated", ...decided } });
  const { proposedBy, body } = proposal;
  const sharedAccess = await sharesAccess(transaction, actor.id, [proposedBy]);
  await record("policy.adopted", `policy:${proposal.id}`, {
    version,
    proposedBy,
    sharedAccess,
    policy: JSON.parse(body),
  });
}
