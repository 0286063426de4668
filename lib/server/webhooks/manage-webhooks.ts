import { z } from "zod";
import { parseInput } from "@/lib/parse-input";
import { Refusal } from "@/lib/refusal";
import { authorize, type Actor } from "../accounts/actor";
import { nowDate } from "../clock";
import { config } from "../config";
import { db, type Transaction } from "../db/client";
import type { Webhook } from "../db/generated/client";
import { governed, type Recorder } from "../streams/governance";
import { refusePrivateLiteral } from "./address-guard";
import { TEST_EVENT, TOPIC_NAMES } from "./messages";
import { addDeliveries } from "./queue-deliveries";
import { sealUrl, signingSecret } from "./webhook-secrets";

const MAX_WEBHOOKS = 20;

export const webhookSchema = z.object({
  name: z.string().trim().min(1).max(100),
  url: z.url({ protocol: /^https?$/, error: "Expected an address that starts with https://" }).max(2_000),
  format: z.enum(["standard", "slack"]).default("standard"),
  topics: z.array(z.enum(TOPIC_NAMES), "Choose at least one").min(1, "Choose at least one"),
});

/** It hears of what happens from now on. */
export async function createWebhook(actor: Actor, input: z.input<typeof webhookSchema>) {
  authorize(actor, "installation.manage");
  const { name, format, topics, ...given } = parseInput(webhookSchema, input);
  const url = new URL(given.url);
  refusePrivateLiteral(url);
  if (url.protocol !== "https:" && !config().privateWebhooks) {
    throw new Refusal("invalid", "Use https://, because messages hold revenue figures", "url");
  }
  if (url.username || url.password) {
    throw new Refusal("invalid", "Leave out the user name and password. Each message is signed instead", "url");
  }
  return governed(actor, async (transaction, record) => {
    if ((await transaction.webhook.count()) >= MAX_WEBHOOKS) {
      throw new Refusal("conflict", `An installation has at most ${MAX_WEBHOOKS} webhooks`);
    }
    const { host } = url;
    const { id } = await transaction.webhook.create({
      data: {
        name,
        format,
        topics: [...new Set(topics)],
        host,
        sealedUrl: sealUrl(url.href),
        nextSeq: 0,
        createdAt: nowDate(),
      },
    });
    const { seq } = await record("webhook.created", `webhook:${id}`, { host, format, topics });
    await transaction.webhook.update({ where: { id }, data: { nextSeq: seq + 1 } });
    return { id, secret: signingSecret(id) };
  });
}

function changeWebhook(
  actor: Actor,
  id: string,
  change: (transaction: Transaction, record: Recorder, webhook: Webhook) => Promise<unknown>,
): Promise<void> {
  authorize(actor, "installation.manage");
  return governed(actor, async (transaction, record) => {
    const webhook = await transaction.webhook.findUnique({ where: { id } });
    if (!webhook) throw new Refusal("not-found", "There is no such webhook");
    await change(transaction, record, webhook);
  });
}

export async function deleteWebhook(actor: Actor, { id }: { id: string }): Promise<void> {
  await changeWebhook(actor, id, async (transaction, record, { host }) => {
    await transaction.webhook.delete({ where: { id } });
    await record("webhook.deleted", `webhook:${id}`, { host });
  });
}

/** Messages wait while it is paused. */
export async function pauseWebhook(actor: Actor, { id, paused }: { id: string; paused: boolean }): Promise<void> {
  await changeWebhook(actor, id, async (transaction, record, { host }) => {
    await transaction.webhook.update({ where: { id }, data: { paused } });
    await record(paused ? "webhook.paused" : "webhook.resumed", `webhook:${id}`, { host });
  });
}

export async function testWebhook(actor: Actor, { id }: { id: string }): Promise<void> {
  await changeWebhook(actor, id, async (transaction, record, webhook) =>
    addDeliveries(transaction, webhook, [await record(TEST_EVENT, `webhook:${id}`)]),
  );
}

/** Tries again now, with the same message id. */
export async function retryDelivery(actor: Actor, { id }: { id: string }): Promise<void> {
  authorize(actor, "installation.manage");
  const data = { status: "pending", nextAttemptAt: nowDate() };
  const { count } = await db().webhookDelivery.updateMany({ where: { id, status: { not: "delivered" } }, data });
  if (count === 0) throw new Refusal("conflict", "That message was delivered, or is no longer in the log");
}
