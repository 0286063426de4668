import { z } from "zod";
import { freezeSchema, noticeRuleSchema } from "@/lib/engine/restrictions";
import { reasonSchema } from "@/lib/policy/reason";
import { defineOperation } from "../api/operation";
import { db } from "../db/client";
import { readProduct } from "../products/queries";
import { createFreeze, liftFreeze, newFreezeSchema } from "./freeze-prices";
import { isOptedOut, restrictionsFor } from "./queries";
import { deleteNoticeRule, ruleInputSchema, saveNoticeRule } from "./save-notice-rule";
import { optOutSchema, setOptOut } from "./set-opt-out";

const tag = "Restrictions";
const created = z.object({ id: z.string() });
// Customer ids travel in bodies, because addresses end up in proxies' logs.
const optOut = { tag, permission: "customers.opt-out", response: optOutSchema } as const;

export const operations = [
  defineOperation({
    id: "readRestrictions",
    tag,
    summary: "Read the freezes and notice rules, present and coming, that bear on a product",
    method: "GET",
    path: "/api/v1/products/{key}/restrictions",
    permission: "view",
    params: z.object({ key: z.string() }),
    response: z.object({ freezes: z.array(freezeSchema), rules: z.array(noticeRuleSchema) }),
    handle: async ({ params }) => restrictionsFor(db(), (await readProduct(params.key)).id),
  }),
  defineOperation({
    id: "createFreeze",
    tag,
    summary: "Cap or pin a product's prices for a period",
    method: "POST",
    path: "/api/v1/freezes",
    permission: "restrictions.write",
    body: newFreezeSchema,
    response: created,
    status: 201,
    handle: ({ actor, body }) => createFreeze(actor, body),
  }),
  defineOperation({
    id: "liftFreeze",
    tag,
    summary: "End a freeze early",
    method: "POST",
    path: "/api/v1/freezes/{id}/lift",
    permission: "restrictions.write",
    params: z.object({ id: z.uuid() }),
    body: z.strictObject({ reason: reasonSchema }),
    response: created,
    handle: ({ actor, params, body }) => liftFreeze(actor, { ...params, ...body }).then(() => params),
  }),
  defineOperation({
    id: "saveNoticeRule",
    tag,
    summary: "Add a notice rule, or replace one",
    method: "POST",
    path: "/api/v1/notice-rules",
    permission: "restrictions.write",
    body: ruleInputSchema,
    response: created,
    handle: ({ actor, body }) => saveNoticeRule(actor, body),
  }),
  defineOperation({
    id: "deleteNoticeRule",
    tag,
    summary: "Delete a notice rule",
    method: "POST",
    path: "/api/v1/notice-rules/{id}/delete",
    permission: "restrictions.write",
    params: created,
    body: z.strictObject({ reason: reasonSchema }),
    response: created,
    handle: ({ actor, params, body }) => deleteNoticeRule(actor, { ...params, ...body }).then(() => params),
  }),
  defineOperation({
    ...optOut,
    id: "setOptOut",
    summary: "Opt a customer out of learned prices, or back in, on every product",
    method: "PUT",
    path: "/api/v1/opt-outs",
    body: optOutSchema.strict(),
    handle: ({ actor, body }) => setOptOut(actor, body).then(() => body),
  }),
  defineOperation({
    ...optOut,
    id: "checkOptOut",
    summary: "Find out whether a customer is opted out",
    method: "POST",
    path: "/api/v1/opt-outs/check",
    body: optOutSchema.pick({ customerId: true }).strict(),
    handle: async ({ body }) => ({ ...body, optedOut: await isOptedOut(body.customerId) }),
  }),
];
