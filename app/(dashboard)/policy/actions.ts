"use server";

import { z } from "zod";
import { formAction } from "@/app/_server/form-action";
import { hashOf } from "@/lib/ledger/canonical";
import { parseInput } from "@/lib/parse-input";
import { LIMIT_NAMES, LIMITS, organisationPolicySchema } from "@/lib/policy/organisation-policy";
import { reasonSchema } from "@/lib/policy/reason";
import { Refusal } from "@/lib/refusal";
import { decidePolicy, proposePolicy } from "@/lib/server/policies/change-policy";
import { readDraft, saveDraft } from "@/lib/server/policies/draft-policy";
import { numberField, toShare } from "../launches/_parts/form-units";

// The limits pass through under their own names, so that a refusal lands beside its field.
const draftForm = z
  .object({ basedOn: numberField, reason: reasonSchema, rules: z.record(z.string(), z.unknown()).default({}) })
  .catchall(numberField);

export const tryDraft = formAction("policy.write", draftForm, async (actor, { basedOn, reason, rules, ...limits }) => {
  const typed = LIMIT_NAMES.map((name) => [name, LIMITS[name].unit === "share" ? toShare(limits[name]) : limits[name]]);
  const policy = parseInput(organisationPolicySchema, { ...Object.fromEntries(typed), rules: Object.values(rules) });
  await saveDraft(actor, { basedOn, reason, policy });
  return { redirectTo: "/policy/trial" };
});

export const propose = formAction("policy.write", z.object({ draftHash: z.string() }), async (actor, { draftHash }) => {
  const draft = await readDraft(actor);
  if (!draft || hashOf(draft) !== draftHash)
    throw new Refusal("conflict", "The draft or the policy has changed since this trial. Edit it again");
  await proposePolicy(actor, draft);
  return { redirectTo: "/policy" };
});

export const decide = formAction("policy.review", z.object({ id: z.string(), adopt: z.stringbool() }), decidePolicy);
