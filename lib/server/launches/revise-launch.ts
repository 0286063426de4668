import { z } from "zod";
import { hashOf } from "@/lib/ledger/canonical";
import { parseInput } from "@/lib/parse-input";
import { ADJUSTABLE, changeChoices, choicesOf, choicesSchema } from "@/lib/policy/choices";
import { closedRefusal } from "@/lib/policy/launch-state";
import { noteSchema } from "@/lib/policy/reason";
import { Refusal } from "@/lib/refusal";
import { authorize, can, type Actor } from "../accounts/actor";
import { db } from "../db/client";
import { governed } from "../streams/governance";
import { assessLaunch, type AssessedLaunch } from "./assess-launches";
import { refuseIf } from "./launch-events";
import { prepareRevision, saveRevision } from "./save-revision";

export const launchChangesSchema = choicesSchema.partial().extend({
  revisionHash: z
    .string()
    .max(64)
    .optional()
    .describe("The revision that you read. If there is a later one, this is refused"),
  note: noteSchema.optional().describe("For the reviewers"),
});
const inputSchema = launchChangesSchema.extend({ launchId: z.string() });

/**
 * Makes a new revision, which no earlier approval covers. A reviewer who changes only β, ε or the allowance may still
 * approve it, but a second person must accept it. Any other change makes its author a requester.
 */
export async function reviseLaunch(actor: Actor, input: z.input<typeof inputSchema>): Promise<AssessedLaunch> {
  if (!can(actor, "launches.review")) authorize(actor, "launches.request");
  const { launchId, revisionHash, note = "", ...changes } = parseInput(inputSchema, input);
  const launch = await assessLaunch(db(), launchId, revisionHash);
  refuseIf(closedRefusal(launch.state));
  const adjusts =
    can(actor, "launches.review") &&
    !launch.tally.requesters.includes(actor.id) &&
    Object.entries(changes).every(([name, value]) => value === undefined || ADJUSTABLE.includes(name));
  if (!adjusts) authorize(actor, "launches.request");

  const chosen = changeChoices(choicesOf(launch.revision.terms), changes);
  const prepared = await prepareRevision(chosen.certificateId, chosen);
  if (prepared.productId !== launch.productId) {
    throw new Refusal("invalid", "That certificate is for another product", "certificateId");
  }
  const outdated = launch.gates.some((gate) => gate.id === "current" && gate.status === "failed");
  const withSameDraws = { ...prepared.terms, drawCommitment: launch.revision.terms.drawCommitment };
  if (!outdated && hashOf(withSameDraws) === launch.revision.hash) {
    throw new Refusal("invalid", "These are the terms already, so no revision was made");
  }

  return governed(actor, async (transaction, record) => {
    refuseIf(closedRefusal((await assessLaunch(transaction, launchId, launch.revision.hash)).state));
    const kind = adjusts ? "adjustment" : "request";
    return saveRevision(transaction, record, actor, prepared, {
      launchId,
      number: launch.revision.number + 1,
      kind,
      note,
    });
  });
}
