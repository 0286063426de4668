import type { z } from "zod";
import { canonicalJson } from "@/lib/ledger/canonical";
import { parseInput } from "@/lib/parse-input";
import { Refusal } from "@/lib/refusal";
import { authorize, type Actor } from "../accounts/actor";
import { nowDate } from "../clock";
import { db } from "../db/client";
import { proposalSchema } from "./change-policy";
import { readPolicy } from "./queries";
import { tryPolicy } from "./try-policy";

type Draft = z.output<typeof proposalSchema>;

/** Keeps an admin's edit while they look at its trial. It is theirs alone, and changes nothing. */
export async function saveDraft(actor: Actor, input: z.input<typeof proposalSchema>): Promise<void> {
  authorize(actor, "policy.write");
  const { policy, basedOn, reason } = parseInput(proposalSchema, input);
  if ((await tryPolicy(actor, policy)).changes.length === 0) throw new Refusal("invalid", "Nothing has been changed");
  const own = { status: "draft", proposedBy: actor.id };
  await db().$transaction([
    db().policy.deleteMany({ where: own }),
    db().policy.create({ data: { ...own, body: canonicalJson(policy), basedOn, reason, createdAt: nowDate() } }),
  ]);
}

/** Null if there is none, or the policy has moved on since. */
export async function readDraft(actor: Actor): Promise<Draft | null> {
  const basedOn = (await readPolicy()).policyVersion;
  const row = await db().policy.findFirst({ where: { status: "draft", proposedBy: actor.id, basedOn } });
  return row && { policy: JSON.parse(row.body), basedOn, reason: row.reason };
}
