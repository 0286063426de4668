import { z } from "zod";
import { noticeRuleSchema } from "@/lib/engine/restrictions";
import { parseInput } from "@/lib/parse-input";
import { reasonSchema } from "@/lib/policy/reason";
import { Refusal } from "@/lib/refusal";
import { authorize, type Actor } from "../accounts/actor";
import { now } from "../clock";
import { governed } from "../streams/governance";
import { checkPeriod, momentSchema, publishRestrictions } from "./publish-restrictions";

const MAX_RULES = 200;

export const ruleInputSchema = z.strictObject({
  id: z.string().max(100).optional().describe("Left out for a new rule"),
  name: z.string().trim().min(1).max(100),
  jurisdictions: noticeRuleSchema.shape.jurisdictions,
  notice: z.string().trim().max(500).default(""),
  forceBaseline: z.boolean().default(false),
  fromMs: momentSchema.optional(),
  untilMs: momentSchema.nullable().default(null),
  confirmed: z.boolean().default(false),
});

export async function saveNoticeRule(actor: Actor, input: z.input<typeof ruleInputSchema>): Promise<{ id: string }> {
  authorize(actor, "restrictions.write");
  const { id, fromMs = now(), untilMs, ...rule } = parseInput(ruleInputSchema, input);
  if (rule.notice === "" && !rule.forceBaseline) {
    throw new Refusal("invalid", "A rule must give a notice, force the baseline, or both", "notice");
  }
  checkPeriod({ fromMs, untilMs });
  const data = { ...rule, from: new Date(fromMs), until: untilMs === null ? null : new Date(untilMs) };
  return governed(actor, async (transaction, record) => {
    const count = await transaction.noticeRule.count({ where: { id } });
    if (id && count === 0) throw new Refusal("not-found", "There is no such rule");
    if (count >= MAX_RULES)
      throw new Refusal("too-large", `There can be at most ${MAX_RULES} rules. One can name many places`);
    const saved = await (id
      ? transaction.noticeRule.update({ where: { id }, data })
      : transaction.noticeRule.create({ data }));
    await record("notice-rule.saved", `notice-rule:${saved.id}`, { ...rule, fromMs, untilMs });
    await publishRestrictions(transaction, actor);
    return { id: saved.id };
  });
}

export const deleteRuleSchema = z.object({ id: z.string(), reason: reasonSchema });

export async function deleteNoticeRule(actor: Actor, input: z.input<typeof deleteRuleSchema>): Promise<void> {
  authorize(actor, "restrictions.write");
  const { id, reason } = parseInput(deleteRuleSchema, input);
  await governed(actor, async (transaction, record) => {
    const rule = await transaction.noticeRule.findUnique({ where: { id } });
    if (!rule) throw new Refusal("not-found", "There is no such rule");
    await transaction.noticeRule.delete({ where: { id } });
    await record("notice-rule.deleted", `notice-rule:${id}`, { name: rule.name, reason });
    await publishRestrictions(transaction, actor);
  });
}
