"use server";

import { z } from "zod";
import { checkboxSchema, formAction } from "@/app/_server/form-action";
import { jurisdictionSchema } from "@/lib/engine/restrictions";
import { Refusal } from "@/lib/refusal";
import { isOptedOut } from "@/lib/server/restrictions/queries";
import { deleteNoticeRule, deleteRuleSchema, saveNoticeRule } from "@/lib/server/restrictions/save-notice-rule";
import { optOutSchema, setOptOut } from "@/lib/server/restrictions/set-opt-out";
import { periodForm, withPeriod } from "../freezes/period";

const ruleForm = periodForm.extend({
  id: z.string().optional(),
  name: z.string(),
  jurisdictions: z.string().transform((text) => text.split(/[\s,;]+/).filter(Boolean)),
  notice: z.string().optional(),
  forceBaseline: checkboxSchema,
  confirmed: checkboxSchema,
});

export const saveRule = formAction("restrictions.write", ruleForm, (actor, form) => {
  const unknown = form.jurisdictions.find((code) => code !== "*" && !jurisdictionSchema.safeParse(code).success);
  if (unknown)
    throw new Refusal("invalid", `“${unknown}” is not an ISO 3166 code, such as DE or US-NY`, "jurisdictions");
  return saveNoticeRule(actor, withPeriod(form));
});

export const deleteRule = formAction("restrictions.write", deleteRuleSchema, deleteNoticeRule);

const optOutForm = z.object({
  customerId: z.string().trim().pipe(optOutSchema.shape.customerId),
  optedOut: z.stringbool().optional(),
});

/** With no `optedOut`, it only looks. */
export const changeOptOut = formAction("customers.opt-out", optOutForm, async (actor, { customerId, optedOut }) => {
  if (optedOut !== undefined) await setOptOut(actor, { customerId, optedOut });
  const isOut = await isOptedOut(customerId);
  return {
    notice: `${customerId} is ${isOut ? "opted out, and gets the baseline price on every product" : "not opted out"}.`,
  };
});
