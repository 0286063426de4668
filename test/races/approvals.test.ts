import { beforeAll, expect, test } from "vitest";
import { sql } from "@/lib/server/db/client";
import { readDeployment } from "@/lib/server/deployments/queries";
import { readLaunch } from "@/lib/server/launches/queries";
import { rampLaunch } from "@/lib/server/launches/ramp-launch";
import { approveLaunch, objectToLaunch } from "@/lib/server/launches/review-launch";
import { reviseLaunch } from "@/lib/server/launches/revise-launch";
import { startLaunch } from "@/lib/server/launches/start-launch";
import { stopDeployment } from "@/lib/server/launches/stop-deployment";
import { withdrawLaunch } from "@/lib/server/launches/withdraw-launch";
import { governed } from "@/lib/server/streams/governance";
import { makeUser } from "../support/accounts";
import { approvedLaunch, asRead, QUICK, quoteFor, requestedLaunch, runningLaunch } from "../support/launches";
import { useInstallation } from "../support/use-installation";

useInstallation();

let second;
beforeAll(async () => void (second = await makeUser(["approver"])));

async function waitingForLocks(): Promise<number> {
  return (await sql("SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"))
    .length;
}

/** Has both commands in flight at once, past all of their unlocked work, and lets them commit in order. Gives their refusals. */
async function race(...commands: (() => Promise<unknown>)[]) {
  const results = [];
  await governed(second, async () => {
    for (const command of commands) {
      results.push(
        command().then(
          () => null,
          (error) => error.message,
        ),
      );
      await expect.poll(waitingForLocks, { interval: 20 }).toBe(results.length);
    }
  });
  return Promise.all(results);
}
const refused = (cause) => expect.stringContaining(cause);

const RIVALS = {
  "a revision": [
    ({ launch, manager }) => reviseLaunch(manager, { launchId: launch.id, beta: 0.12 }),
    "needs 1 more approval",
  ],
  "an objection": [({ launch }) => objectToLaunch(second, { ...asRead(launch), text: "No" }), "objection"],
  "a withdrawal": [
    ({ launch, manager }) => withdrawLaunch(manager, { launchId: launch.id, reason: "No" }),
    "withdrawn",
  ],
};

test.each(Object.keys(RIVALS))("%s that lands just before a start refuses it", async (name) => {
  const [rival, cause] = RIVALS[name];
  const made = await approvedLaunch(QUICK);
  const start = () => startLaunch(made.manager, { launchId: made.launch.id });
  expect(await race(() => rival(made), start)).toEqual([null, refused(cause)]);
  expect(await readDeployment({ productId: made.product.id })).toBeNull();
});

test("a revision that lands just after a start is refused, and the approved one runs", async () => {
  const made = await approvedLaunch(QUICK);
  const start = () => startLaunch(made.manager, { launchId: made.launch.id });
  expect(await race(start, () => RIVALS["a revision"][0](made))).toEqual([null, refused("already started")]);
  expect((await readDeployment({ productId: made.product.id })).started.revisionHash).toBe(made.launch.revision.hash);
});

test("an approval that lands just after a revision approves nothing", async () => {
  const made = await requestedLaunch(QUICK);
  const approve = () => approveLaunch(made.approver, asRead(made.launch));
  expect(await race(() => RIVALS["a revision"][0](made), approve)).toEqual([null, refused("now at revision 2")]);
  expect((await readLaunch(made.launch.id)).tally.approvers).toEqual([]);
});

test("a double click approves once, starts once and ramps once", async () => {
  const { launch, manager, approver } = await requestedLaunch(QUICK);
  for (const [click, cause] of [
    [() => approveLaunch(approver, asRead(launch)), "already approved"],
    [() => startLaunch(manager, asRead(launch)), "already started"],
    [() => rampLaunch(manager, { launchId: launch.id, rampStep: 1 }), "one step at a time"],
  ]) {
    expect(await race(click, click)).toEqual([null, refused(cause)]);
  }
});

test("of two launches started together, the older never ends up running", async () => {
  const older = await approvedLaunch(QUICK);
  const newer = await approvedLaunch({ certified: older });
  const starts = [newer, older].map(
    ({ manager, launch }) =>
      () =>
        startLaunch(manager, asRead(launch)),
  );
  expect(await race(...starts)).toEqual([null, refused("superseded")]);
});

test("with quotes in flight, none recorded after a stop is anything but stopped", async () => {
  const { product, manager, streamId } = await runningLaunch(QUICK);
  let stopped = false;
  const shoppers = Array.from({ length: 8 }, async () => {
    while (!stopped) await quoteFor(product);
    return (await quoteFor(product)).reason;
  });
  await quoteFor(product);
  await stopDeployment(manager, { productKey: product.key, cause: "Incident" });
  stopped = true;
  expect(new Set(await Promise.all(shoppers))).toEqual(new Set(["stopped"]));
  const after = "(SELECT seq FROM events WHERE stream_id = $1 AND type = 'stopped')";
  expect(await sql(`SELECT DISTINCT reason FROM quotes WHERE stream_id = $1 AND seq > ${after}`, [streamId])).toEqual([
    { reason: "stopped" },
  ]);
});
