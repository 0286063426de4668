import { z } from "zod";
import { sha256Hex } from "@/lib/ledger/canonical";
import { parseInput } from "@/lib/parse-input";
import { reviewRefusal, type ReviewKind } from "@/lib/policy/approval";
import { gateRefusal } from "@/lib/policy/gates/run-gates";
import { closedRefusal } from "@/lib/policy/launch-state";
import { noteSchema } from "@/lib/policy/reason";
import type { Permission } from "@/lib/policy/roles";
import { Refusal } from "@/lib/refusal";
import { authorize, can, type Actor } from "../accounts/actor";
import { governed } from "../streams/governance";
import { assessLaunch, type AssessedLaunch } from "./assess-launches";
import { recordLaunch, refuseIf } from "./launch-events";
import { sharesAccess } from "./people";

const PERMISSION: Record<ReviewKind, Permission> = {
  approved: "launches.review",
  accepted: "launches.start",
  objected: "launches.review",
  "objection-lifted": "launches.review",
  commented: "launches.start",
};

export const reviewSchema = z.object({ launchId: z.string(), revisionHash: z.string(), text: noteSchema.default("") });
type ReviewInput = z.input<typeof reviewSchema>;

const consents = (kind: ReviewKind) => kind === "approved" || kind === "accepted";

/** Why this actor cannot leave this review now, or null. Screens offer exactly what this allows. */
export function whyNotReview(actor: Actor, launch: AssessedLaunch, kind: ReviewKind): string | null {
  if (actor.kind !== "user" || !can(actor, PERMISSION[kind])) return "Your role does not allow this";
  if (kind === "commented") return null;
  // An objection to a running launch holds its ramp.
  const closed = launch.state === "running" && !consents(kind) ? null : closedRefusal(launch.state);
  return (
    closed ?? reviewRefusal(launch.tally, actor.id, kind) ?? (kind === "approved" ? gateRefusal(launch.gates) : null)
  );
}

async function review(actor: Actor, kind: ReviewKind, input: ReviewInput): Promise<AssessedLaunch> {
  authorize(actor, PERMISSION[kind]);
  if (actor.kind !== "user") throw new Refusal("forbidden", "Only a signed-in person can review a launch");
  const { launchId, revisionHash, text } = parseInput(reviewSchema, input);
  if (text === "" && (kind === "objected" || kind === "commented"))
    throw new Refusal("invalid", "Write what you want to say", "text");

  return governed(actor, async (transaction, record) => {
    // Consent is to exact terms. An objection or a comment must not be lost because a revision came first.
    const launch = await assessLaunch(transaction, launchId, consents(kind) ? revisionHash : undefined);
    if (kind === "approved" && !launch.reviewerIds.includes(actor.id)) {
      throw new Refusal("forbidden", "You no longer have a role that approves launches");
    }
    const ownLaunch = kind === "approved" && launch.tally.requesters.includes(actor.id);
    refuseIf(whyNotReview(actor, launch, kind), ownLaunch ? "forbidden" : "conflict");
    // Free text may name a customer, so the permanent trail holds only its hash.
    const { seq, atMs } = await recordLaunch(record, kind, launch, {
      textHash: sha256Hex(text),
      ...(consents(kind) && {
        sharedAccess: await sharesAccess(transaction, actor.id, [
          ...launch.tally.requesters,
          launch.revision.createdBy,
        ]),
      }),
    });
    await transaction.review.create({
      data: {
        seq,
        launchId,
        revisionHash: launch.revision.hash,
        kind,
        userId: actor.id,
        text,
        createdAt: new Date(atMs),
      },
    });
    return assessLaunch(transaction, launchId);
  });
}

/** Runs the gates, and lifts the approver's own objection. */
export const approveLaunch = (actor: Actor, input: ReviewInput) => review(actor, "approved", input);
/** Agrees to a reviewer's change of β, ε or the allowance. */
export const acceptLaunch = (actor: Actor, input: ReviewInput) => review(actor, "accepted", input);
export const objectToLaunch = (actor: Actor, input: ReviewInput) => review(actor, "objected", input);
export const liftObjection = (actor: Actor, input: ReviewInput) => review(actor, "objection-lifted", input);
export const commentOnLaunch = (actor: Actor, input: ReviewInput) => review(actor, "commented", input);
