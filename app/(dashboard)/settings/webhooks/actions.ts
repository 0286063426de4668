"use server";

import { z } from "zod";
import { checkboxSchema, formAction } from "@/app/_server/form-action";
import {
  createWebhook,
  deleteWebhook,
  pauseWebhook,
  retryDelivery,
  testWebhook,
  webhookSchema,
} from "@/lib/server/webhooks/manage-webhooks";

const byId = z.object({ id: z.string() });

export const add = formAction("installation.manage", webhookSchema, async (actor, input) => {
  const { secret } = await createWebhook(actor, input);
  if (input.format === "slack") return;
  return { notice: "Copy the secret now. It is not shown again.", reveal: { label: "Signing secret", value: secret } };
});

export const remove = formAction("installation.manage", byId, deleteWebhook);
export const pause = formAction("installation.manage", byId.extend({ paused: checkboxSchema }), pauseWebhook);
export const sendTest = formAction("installation.manage", byId, testWebhook);
export const retry = formAction("installation.manage", byId, retryDelivery);
