import { z } from "zod";
import { DAY_MS } from "@/lib/durations";
import { parseInput } from "@/lib/parse-input";
import type { GateResult } from "@/lib/policy/gates/run-gates";
import { closedRefusal } from "@/lib/policy/launch-state";
import { reasonSchema } from "@/lib/policy/reason";
import { counted } from "@/lib/policy/wording";
import { Refusal } from "@/lib/refusal";
import { authorize, can, type Actor } from "../accounts/actor";
import { now, nowDate } from "../clock";
import type { Waiver } from "../db/generated/client";
import { governed } from "../streams/governance";
import { assessLaunch, assessLaunches, type AssessedLaunch } from "./assess-launches";
import { launchReference, refuseIf } from "./launch-events";
import { personBehind, sharesAccess } from "./people";

export const waiverRequestSchema = z.strictObject({
  gateId: z.string().max(100),
  reason: reasonSchema,
  days: z
    .int("Give a whole number of days")
    .min(1)
    .optional()
    .describe("From now. The longest that policy allows, unless given"),
});
const requestSchema = waiverRequestSchema.extend({ launchId: z.string() });

/** The request that would excuse this gate's present finding, if one is waiting. */
export function pendingWaiver(launch: AssessedLaunch, gate: GateResult): Waiver | undefined {
  return launch.waivers.find(
    (one) =>
      one.status === "requested" &&
      one.gateId === gate.id &&
      one.basis === gate.basis &&
      one.expiresAt.getTime() > now(),
  );
}

export async function requestWaiver(actor: Actor, input: z.input<typeof requestSchema>): Promise<Waiver> {
  authorize(actor, "launches.request");
  const { launchId, gateId, reason, ...asked } = parseInput(requestSchema, input);
  return governed(actor, async (transaction, record) => {
    const launch = await assessLaunch(transaction, launchId);
    if (launch.state !== "running") refuseIf(closedRefusal(launch.state));
    const gate = launch.gates.find(({ id }) => id === gateId);
    if (gate?.status !== "failed")
      throw new Refusal("conflict", "That gate is not failing, so it needs no waiver", "gateId");
    if (!gate.waivable) throw new Refusal("forbidden", `“${gate.title}” is an integrity gate, which nobody can waive`);
    if (pendingWaiver(launch, gate))
      throw new Refusal("conflict", "A waiver for this is already waiting for a decision");
    const { maxWaiverDays } = launch.facts.policy;
    const { days = maxWaiverDays } = asked;
    if (days > maxWaiverDays)
      throw new Refusal("invalid", `Policy allows at most ${counted(maxWaiverDays, "day")}`, "days");

    const finding = {
      gateId,
      gateTitle: gate.title,
      measured: gate.measured,
      certificateId: launch.revision.certificateId,
    };
    const [person, expiresAtMs] = [personBehind(actor), now() + days * DAY_MS];
    const waiver = await transaction.waiver.create({
      data: {
        ...finding,
        launchId,
        basis: gate.basis,
        reason,
        requestedBy: person,
        createdAt: nowDate(),
        expiresAt: new Date(expiresAtMs),
      },
    });
    await record("waiver.requested", `waiver:${waiver.id}`, {
      ...launchReference(launch),
      ...finding,
      reason,
      person,
      expiresAtMs,
    });
    return waiver;
  });
}

/** A waiver is not granted by whoever asked for it, nor by a requester of a launch that it would let through. */
export function mayGrantWaiver(actor: Actor, waiver: Waiver, launches: AssessedLaunch[]): boolean {
  const interested = [waiver.requestedBy, ...launches.flatMap((launch) => launch.tally.requesters)];
  return can(actor, "launches.review") && !interested.includes(actor.id);
}

export const waiverDecisionSchema = z.object({
  waiverId: z.string(),
  decision: z.enum(["granted", "declined", "revoked"]),
});

export async function decideWaiver(actor: Actor, input: z.input<typeof waiverDecisionSchema>): Promise<void> {
  authorize(actor, "launches.review");
  const { waiverId: id, decision } = parseInput(waiverDecisionSchema, input);
  await governed(actor, async (transaction, record) => {
    const waiver = await transaction.waiver.findUnique({ where: { id } });
    if (!waiver) throw new Refusal("not-found", "There is no such waiver");
    if (waiver.expiresAt.getTime() <= now()) throw new Refusal("conflict", "This waiver has expired");
    if (waiver.status !== (decision === "revoked" ? "granted" : "requested")) {
      throw new Refusal("conflict", `This waiver is ${waiver.status}, so it cannot be ${decision}`);
    }
    const launch = await assessLaunch(transaction, waiver.launchId);
    const active = await assessLaunches(transaction, {
      productId: launch.productId,
      status: { in: ["open", "running"] },
    });
    const served = active.filter((one) => one.gates.some((gate) => pendingWaiver(one, gate)?.id === id));
    if (decision === "granted" && !(mayGrantWaiver(actor, waiver, served) && launch.reviewerIds.includes(actor.id))) {
      throw new Refusal(
        "forbidden",
        "A waiver takes a second person: a reviewer who asked for neither it nor the launch",
      );
    }
    await transaction.waiver.update({
      where: { id },
      data: { status: decision, decidedBy: actor.id, decidedAt: nowDate() },
    });
    const { gateId, gateTitle } = waiver;
    const sharedAccess = await sharesAccess(transaction, actor.id, [waiver.requestedBy]);
    await record(`waiver.${decision}`, `waiver:${id}`, { ...launchReference(launch), gateId, gateTitle, sharedAccess });
  });
}
