import { Webhook } from "standardwebhooks";
import { afterEach, beforeEach, expect, test } from "vitest";
import { SYSTEM } from "@/lib/server/accounts/actor";
import { atTime } from "@/lib/server/clock";
import { config } from "@/lib/server/config";
import { db, sql } from "@/lib/server/db/client";
import { governed } from "@/lib/server/streams/governance";
import { isPublicAddress } from "@/lib/server/webhooks/address-guard";
import { createWebhook, pauseWebhook, retryDelivery, testWebhook } from "@/lib/server/webhooks/manage-webhooks";
import { listDeliveries } from "@/lib/server/webhooks/queries";
import { queueDeliveries } from "@/lib/server/webhooks/queue-deliveries";
import { sendDeliveries } from "@/lib/server/webhooks/send-deliveries";
import { useInstallation } from "../support/use-installation";
import { openReceiver } from "../support/webhook-receiver";

useInstallation();

let receiver;
beforeEach(async () => {
  receiver = await openReceiver();
  config().privateWebhooks = true;
  await db().webhook.deleteMany();
});
afterEach(() => receiver.close());

const add = (fields = {}) => createWebhook(SYSTEM, { name: "Pager", url: receiver.url, topics: ["alerts"], ...fields });
const record = (type, data = {}) =>
  governed(SYSTEM, (_, write) => write(type, "test:1", { productKey: "plan", ...data }));
const deliver = () => Promise.all([queueDeliveries(), queueDeliveries()]).then(sendDeliveries);
const log = async () => (await listDeliveries()).deliveries;

test("a committed event on a chosen topic is sent once, signed, and the address stays out of the database", async () => {
  await record("alert.raised", { title: "Before the webhook" });
  const { secret } = await add();
  await record("launch.requested");
  await governed(SYSTEM, (_, write) => write("alert.raised", "test:1").then(() => Promise.reject(new Error()))).catch(
    () => {},
  );
  await record("alert.raised", { title: "Purchases have stopped arriving" });
  await deliver().then(deliver);

  expect(receiver.received).toHaveLength(1);
  const [{ body, headers, path }] = receiver.received;
  expect(path).toBe("/hook?token=hidden");
  expect(new Webhook(secret).verify(body, headers)).toMatchObject({
    type: "alert.raised",
    data: {
      summary: "[plan] Alert: Purchases have stopped arriving",
      url: expect.stringMatching(/\/deployments\/plan$/),
    },
  });
  expect(JSON.stringify([await db().webhook.findMany(), await sql("SELECT body FROM events")])).not.toContain("hidden");
});

test("a failure is retried under the same id, ever less often, and can be sent by hand after that", async () => {
  await add();
  await record("alert.raised");
  receiver.status = 302;
  await deliver().then(deliver);
  expect(await log()).toMatchObject([{ status: "pending", attempts: 1, result: "HTTP 302" }]);
  receiver.status = 500;
  for (let next; (next = (await log())[0].nextAttemptAt);) await atTime(next.getTime(), sendDeliveries);
  const [failed] = await log();
  expect(failed).toMatchObject({ status: "failed", attempts: 9 });

  receiver.status = 204;
  await retryDelivery(SYSTEM, failed).then(deliver);
  expect(await log()).toMatchObject([{ status: "delivered", attempts: 10 }]);
  expect(new Set(receiver.received.map(({ path, headers }) => path + headers["webhook-id"])).size).toBe(1);
});

test("a Slack message keeps people's text as text, and waits while paused", async () => {
  const { id } = await add({ format: "slack", topics: ["deployments"] });
  await pauseWebhook(SYSTEM, { id, paused: true });
  await record("deployment.stopped", { productKey: "<!channel>", cause: "<!here> *now*" }).then(deliver);
  expect(receiver.received).toEqual([]);
  await pauseWebhook(SYSTEM, { id, paused: false }).then(deliver);
  const { text, blocks } = JSON.parse(receiver.received[0].body);
  expect(text).toMatch(/^\[&lt;!channel&gt;\] A deployment was stopped/);
  expect(blocks[0].text).toMatchObject({ type: "plain_text", text: expect.stringContaining("<!here> *now*") });
});

test("unless the operator allows it, nothing reaches the loopback mock, by address or by name", async () => {
  const hooks = [await add(), await add({ url: `http://localhost:${receiver.port}/` })];
  config().privateWebhooks = false;
  await expect(add()).rejects.toThrow("private address");
  for (const hook of hooks) await testWebhook(SYSTEM, hook);
  await deliver();
  expect((await log()).map(({ result }) => result)).toEqual(
    hooks.map(() => expect.stringContaining("private address")),
  );
  expect(receiver.received).toEqual([]);
});

test("only global unicast addresses are public", () => {
  const closed =
    "127.0.0.1 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 0.0.0.0 224.0.0.1 ::1 :: fe80::1 fd00::1";
  const carriers = "::ffff:10.0.0.1 ::a00:1 64:ff9b::a00:1 2002:a00:1::";
  expect(`${closed} ${carriers}`.split(" ").filter(isPublicAddress)).toEqual([]);
  expect(["11.0.0.1", "172.32.0.1", "2a00::1"].every(isPublicAddress)).toBe(true);
});
