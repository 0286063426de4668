import { Webhook as Signer } from "standardwebhooks";
import { Agent, request } from "undici";
import { MINUTE_MS } from "@/lib/durations";
import { isRefusal } from "@/lib/refusal";
import { now, nowDate } from "../clock";
import { db } from "../db/client";
import type { Webhook, WebhookDelivery } from "../db/generated/client";
import { singleton } from "../singleton";
import { guardedLookup, refusePrivateLiteral } from "./address-guard";
import { signingSecret, unsealUrl } from "./webhook-secrets";

/** The waits between attempts, which add up to about two days. */
const RETRY_MS = [5_000, ...[1, 5, 30, 120, 300, 600, 1_440].map((minutes) => minutes * MINUTE_MS)];
const TIMEOUT_MS = 10_000;
const KEEP_MS = 30 * 1_440 * MINUTE_MS;
const PER_TURN = 20;

/** Endpoints are served side by side, and each one's turn ends at its first failure, so a dead one delays no other. */
export async function sendDeliveries(): Promise<void> {
  const due = { nextAttemptAt: { lte: nowDate() } };
  const webhooks = await db().webhook.findMany({
    where: { paused: false, deliveries: { some: due } },
    include: { deliveries: { where: due, orderBy: [{ attempts: "asc" }, { id: "asc" }], take: PER_TURN } },
  });
  await Promise.all(
    webhooks.map(async (webhook) => {
      for (const delivery of webhook.deliveries) if (!(await attempt(webhook, delivery))) return;
    }),
  );
}

export async function pruneDeliveries(): Promise<void> {
  await db().webhookDelivery.deleteMany({ where: { createdAt: { lt: new Date(now() - KEEP_MS) } } });
}

async function attempt(webhook: Webhook, { id, attempts, body }: WebhookDelivery): Promise<boolean> {
  const { delivered, result } = await post(webhook, id, body).then(
    (status) => ({ delivered: status >= 200 && status < 300, result: `HTTP ${status}` }),
    (error) => ({ delivered: false, result: describeFailure(error) }),
  );
  const willRetry = !delivered && attempts < RETRY_MS.length;
  await db().webhookDelivery.updateMany({
    where: { id, attempts },
    data: {
      status: delivered ? "delivered" : willRetry ? "pending" : "failed",
      attempts: attempts + 1,
      result,
      attemptedAt: nowDate(),
      nextAttemptAt: willRetry ? new Date(now() + RETRY_MS[attempts]) : null,
    },
  });
  return delivered;
}

/** A redirect is not followed, and the answer's body is never kept. */
async function post(webhook: Webhook, id: string, body: string): Promise<number> {
  const url = unsealUrl(webhook.sealedUrl);
  refusePrivateLiteral(url);
  const sentAt = nowDate();
  const response = await request(url, {
    method: "POST",
    dispatcher: singleton("webhook-agent", () => new Agent({ connect: { lookup: guardedLookup } })),
    signal: AbortSignal.timeout(TIMEOUT_MS),
    headers: {
      "content-type": "application/json",
      "user-agent": "Floorline",
      "webhook-id": id,
      "webhook-timestamp": String(Math.floor(sentAt.getTime() / 1_000)),
      "webhook-signature": new Signer(signingSecret(webhook.id)).sign(id, sentAt, body),
    },
    body,
  });
  await response.body.dump().catch(() => null);
  return response.statusCode;
}

function describeFailure(error: NodeJS.ErrnoException): string {
  if (isRefusal(error)) return error.message;
  return error.name === "TimeoutError" ? "No answer in time" : `Could not connect (${error.code ?? error.name})`;
}
