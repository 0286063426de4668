import { z } from "zod";
import { ALWAYS_STOPPING_CHECKS, OPTIONALLY_STOPPING_CHECKS, type CheckKind } from "@/lib/monitor/checks";
import { parseInput } from "@/lib/parse-input";
import { reasonSchema } from "@/lib/policy/reason";
import { authorize, type Actor } from "../accounts/actor";
import { db } from "../db/client";
import { governed } from "../streams/governance";

const NAME = "stopping-checks";

export const stoppingChecksSchema = z.object({
  kinds: z.array(z.enum(OPTIONALLY_STOPPING_CHECKS)).default([]),
  reason: reasonSchema,
});

/** The checks that send a deployment to the baseline. */
export async function readStoppingChecks(): Promise<CheckKind[]> {
  const setting = await db().setting.findUnique({ where: { name: NAME } });
  return [...ALWAYS_STOPPING_CHECKS, ...JSON.parse(setting?.value ?? "[]")];
}

export async function chooseStoppingChecks(actor: Actor, input: z.input<typeof stoppingChecksSchema>): Promise<void> {
  authorize(actor, "policy.write");
  const { kinds, reason } = parseInput(stoppingChecksSchema, input);
  const value = JSON.stringify(kinds);
  await governed(actor, async (transaction, record) => {
    await transaction.setting.upsert({ where: { name: NAME }, create: { name: NAME, value }, update: { value } });
    await record("stopping-checks.chosen", `setting:${NAME}`, { kinds, reason });
  });
}
