import { z } from "zod";
import { parseInput } from "@/lib/parse-input";
import { changeChoices, choicesOf, choicesSchema } from "@/lib/policy/choices";
import { noteSchema } from "@/lib/policy/reason";
import { Refusal } from "@/lib/refusal";
import { authorize, type Actor } from "../accounts/actor";
import { nowDate } from "../clock";
import { db } from "../db/client";
import { governed } from "../streams/governance";
import { assessLaunch, type AssessedLaunch } from "./assess-launches";
import { personBehind } from "./people";
import { prepareRevision, saveRevision } from "./save-revision";

export const launchRequestSchema = choicesSchema.partial().extend({
  from: z
    .string()
    .max(100)
    .optional()
    .describe("An earlier launch to copy the terms from, which is how one is resumed"),
  note: noteSchema.optional().describe("For the reviewers"),
});

/** Only a certificate, or an earlier launch, must be named. This fits the warm start and simulates, so it takes seconds. */
export async function requestLaunch(actor: Actor, input: z.input<typeof launchRequestSchema>): Promise<AssessedLaunch> {
  authorize(actor, "launches.request");
  const { from, note = "", ...given } = parseInput(launchRequestSchema, input);
  const chosen = from ? changeChoices(choicesOf((await assessLaunch(db(), from)).revision.terms), given) : given;
  if (!chosen.certificateId) throw new Refusal("invalid", "Name the certificate to launch on", "certificateId");
  const prepared = await prepareRevision(chosen.certificateId, chosen);

  return governed(actor, async (transaction, record) => {
    const { productId } = prepared;
    const number = (await transaction.launch.count({ where: { productId } })) + 1;
    const { id } = await transaction.launch.create({
      data: { productId, number, requestedBy: personBehind(actor), createdAt: nowDate(), expiresAt: nowDate() },
    });
    return saveRevision(transaction, record, actor, prepared, { launchId: id, number: 1, kind: "request", note });
  });
}
