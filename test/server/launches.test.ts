import { beforeAll, describe, expect, test } from "vitest";
import { DAY_MS } from "@/lib/durations";
import { hashOf } from "@/lib/ledger/canonical";
import { failing } from "@/lib/policy/gates/run-gates";
import { DEFAULT_POLICY } from "@/lib/policy/organisation-policy";
import { SYSTEM } from "@/lib/server/accounts/actor";
import { atTime, now } from "@/lib/server/clock";
import { db, sql } from "@/lib/server/db/client";
import { readDeployment } from "@/lib/server/deployments/queries";
import { readAnalysis, readInbox, readLaunch, readObjections } from "@/lib/server/launches/queries";
import { readTimeline } from "@/lib/server/launches/read-timeline";
import { requestLaunch } from "@/lib/server/launches/request-launch";
import {
  acceptLaunch,
  approveLaunch,
  commentOnLaunch,
  liftObjection,
  objectToLaunch,
} from "@/lib/server/launches/review-launch";
import { reviseLaunch } from "@/lib/server/launches/revise-launch";
import { startLaunch } from "@/lib/server/launches/start-launch";
import { expireLaunches, withdrawLaunch } from "@/lib/server/launches/withdraw-launch";
import { updateProduct } from "@/lib/server/products/update-product";
import { makeKey, makeUser } from "../support/accounts";
import { approvedLaunch, asRead, QUICK, requestedLaunch, runningLaunch } from "../support/launches";
import { useApi } from "../support/use-api";
import { useInstallation } from "../support/use-installation";

useInstallation();
const api = useApi();

let admin, second, key;
beforeAll(async () => {
  [admin, second] = [await makeUser(["admin"]), await makeUser(["approver"])];
  key = await makeKey(undefined, admin);
});

const taskFor = async (actor, launch) => (await readInbox(actor)).launches.find(({ id }) => id === launch.id)?.task;

test("a launch with default terms passes the gates, and serves the revision that was approved", async () => {
  const { launch, manager, approver, product } = await requestedLaunch();
  expect([launch.state, failing(launch.gates)]).toEqual(["in-review", []]);
  expect([await taskFor(approver, launch), await taskFor(manager, launch)]).toEqual(["Review it", null]);
  await expect(startLaunch(manager, asRead(launch))).rejects.toThrow("needs 1 more approval");
  await commentOnLaunch(manager, { ...asRead(launch), text: "For customer-7" });
  await approveLaunch(approver, asRead(launch));
  expect((await startLaunch(manager, asRead(launch))).state).toBe("running");

  const deployment = await readDeployment({ productId: product.id });
  expect([deployment.stage, hashOf(deployment.terms)]).toEqual(["shadow", launch.revision.hash]);
  const { entries } = await readTimeline(await readLaunch(launch.id));
  expect(entries.map(({ deed }) => deed)).toEqual([
    "requested the launch",
    "commented",
    "approved revision 1",
    "started revision 1",
  ]);
  expect(await sql("SELECT 1 FROM events WHERE strpos(body, 'customer-7') > 0")).toEqual([]);
  await expect(startLaunch(manager, asRead(launch))).rejects.toThrow("already started");
  await expect(sql(`UPDATE "Revision" SET terms = '{}'`)).rejects.toThrow("cannot be changed");
  await expect(sql(`DELETE FROM "Review"`)).rejects.toThrow("cannot be changed");
});

test("nobody approves their own request: not an admin, nor through their key, nor a key itself", async () => {
  const { launch, certificate, approver } = await requestedLaunch({
    ...QUICK,
    people: { manager: admin, approver: second },
  });
  await expect(approveLaunch(admin, asRead(launch))).rejects.toMatchObject({ kind: "forbidden" });
  const scripted = await requestLaunch(key, { certificateId: certificate.id });
  await expect(approveLaunch(admin, asRead(scripted))).rejects.toThrow("someone else must approve");
  for (const actor of [{ ...key, scopes: ["launches.review"] }, SYSTEM]) {
    await expect(approveLaunch(actor, asRead(launch))).rejects.toMatchObject({ kind: "forbidden" });
  }
  const adjusted = await reviseLaunch(approver, { ...asRead(launch), beta: 0.12 });
  await expect(acceptLaunch(key, asRead(adjusted))).rejects.toThrow("Only a signed-in person");
});

test("a reviewer's β and ε clear approvals, and start only once a second person accepts that revision", async () => {
  const { launch, manager, approver } = await approvedLaunch(QUICK);
  await expect(reviseLaunch(second, { ...asRead(launch), holdoutShare: 0 })).rejects.toMatchObject({
    kind: "forbidden",
  });
  await expect(reviseLaunch(second, { ...asRead(launch), beta: launch.revision.terms.beta })).rejects.toThrow(
    "terms already",
  );
  const adjusted = await reviseLaunch(second, { ...asRead(launch), beta: 0.12, stepMinor: 300 });
  expect(adjusted.tally).toMatchObject({ approvers: [], adjustedBy: second.id });
  const binsOf = async ({ revision }) => (await readAnalysis(revision.id)).warmStart.bins.length;
  expect(await binsOf(adjusted)).toBeLessThan(await binsOf(launch));
  await expect(approveLaunch(approver, asRead(launch))).rejects.toThrow("now at revision 2");

  await approveLaunch(second, asRead(adjusted));
  await expect(startLaunch(second, asRead(adjusted))).rejects.toThrow("yet to accept");
  await expect(acceptLaunch(second, asRead(adjusted))).rejects.toThrow("someone else must accept");
  expect(await taskFor(manager, launch)).toBe("Accept the changed terms");
  await acceptLaunch(manager, asRead(adjusted));
  expect((await startLaunch(manager, asRead(adjusted))).revision.terms).toMatchObject({
    beta: 0.12,
    ladder: { stepMinor: 300 },
  });
});

test("an admin who changes more than β and ε becomes a requester", async () => {
  const { launch } = await requestedLaunch(QUICK);
  const revised = await reviseLaunch(admin, { ...asRead(launch), holdoutShare: 0.1 });
  await expect(approveLaunch(admin, asRead(revised))).rejects.toThrow("someone else must approve");
});

describe("a change after approval, by any route, voids it", () => {
  test.each([
    [
      "a revision through the API",
      ({ launch }) => api.call(key.key, "POST", `/api/v1/launches/${launch.id}/revisions`, { ramp: [1] }),
      "needs 1 more approval",
    ],
    [
      "the baseline",
      ({ product }) => updateProduct(admin, { key: product.key, baseline: { kind: "constant", priceMinor: 3_100 } }),
      "baseline has changed",
    ],
    [
      "a feature's class",
      ({ product }) =>
        updateProduct(admin, {
          key: product.key,
          features: product.features.map((one) => ({ ...one, class: "protected" })),
        }),
      "the feature region",
    ],
    ["the window", ({ product }) => updateProduct(admin, { key: product.key, windowMs: 5_000 }), "window"],
    [
      "the unit cost",
      ({ product }) => updateProduct(admin, { key: product.key, unitCostMinor: 2_900 }),
      "above unit cost",
    ],
    [
      "the approver's account",
      ({ approver }) => db().user.update({ where: { id: approver.id }, data: { disabledAt: new Date() } }),
      "needs 1 more approval",
    ],
  ])("%s", async (_name, change, cause) => {
    const made = await approvedLaunch(QUICK);
    await change(made);
    await expect(startLaunch(made.manager, { launchId: made.launch.id })).rejects.toThrow(cause);
    expect(await readDeployment({ productId: made.product.id })).toBeNull();
  });
});

test("clearing the unit cost does not get a launch past its gate", async () => {
  const { launch, product, approver } = await requestedLaunch({
    ...QUICK,
    unitCostMinor: 2_500,
    terms: { lowestMinor: 2_400, highestMinor: 3_600 },
  });
  await expect(approveLaunch(approver, asRead(launch))).rejects.toThrow("above unit cost");
  await updateProduct(admin, { key: product.key, unitCostMinor: null });
  await expect(approveLaunch(approver, asRead(launch))).rejects.toThrow("Nothing has changed");
});

test("one approves and one objects: the API refuses to start it until that objection is lifted", async () => {
  const { launch, approver, manager } = await approvedLaunch(QUICK);
  const start = () => api.call(key.key, "POST", `/api/v1/launches/${launch.id}/start`, {});
  await expect(objectToLaunch(second, asRead(launch))).rejects.toMatchObject({ field: "text" });
  await objectToLaunch(second, { ...asRead(launch), text: "Not before the sale ends" });
  expect(await taskFor(manager, launch)).toBe("Answer the objection");
  expect(await start()).toMatchObject({ status: 409, body: { detail: expect.stringContaining("objection") } });
  for (const other of [approver, admin])
    await expect(liftObjection(other, asRead(launch))).rejects.toThrow("no objection");
  await liftObjection(second, asRead(launch));
  expect(await start()).toMatchObject({ status: 200, body: { state: "running", rampStep: 0 } });
});

test("asking again does not hide an objection from the next approver", async () => {
  const { launch, manager } = await requestedLaunch(QUICK);
  await objectToLaunch(second, { ...asRead(launch), text: "Too wide" });
  await withdrawLaunch(manager, { launchId: launch.id, reason: "Trying again" });
  const again = await requestLaunch(manager, { from: launch.id });
  expect(await readObjections(again, null)).toEqual([
    { launchId: launch.id, number: 1, userId: second.id, text: "Too wide" },
  ]);
});

test("an objection to the live launch is shown on the next request", async () => {
  const { launch, manager } = await runningLaunch(QUICK);
  await objectToLaunch(second, { ...asRead(launch), text: "Complaints are up" });
  const again = await requestLaunch(manager, { from: launch.id });
  expect(await readObjections(again, launch)).toMatchObject([{ launchId: launch.id, text: "Complaints are up" }]);
});

test("an old approved request is refused as superseded once a newer one starts", async () => {
  const older = await approvedLaunch(QUICK);
  const newer = await approvedLaunch({ certified: older });
  await startLaunch(newer.manager, asRead(newer.launch));
  await expect(startLaunch(older.manager, asRead(older.launch))).rejects.toThrow("superseded");
});

test("an approved request can be withdrawn, and expires", async () => {
  const { launch, manager, ...certified } = await approvedLaunch(QUICK);
  const withdrawn = (await approvedLaunch({ certified })).launch;
  await withdrawLaunch(manager, { launchId: withdrawn.id, reason: "Stale" });
  await expect(startLaunch(manager, asRead(withdrawn))).rejects.toThrow("withdrawn");

  await atTime(now() + DEFAULT_POLICY.requestLifeDays * DAY_MS, async () => {
    await expect(startLaunch(manager, asRead(launch))).rejects.toThrow("expired before it started");
    await expireLaunches();
  });
  expect((await readTimeline(await readLaunch(launch.id))).entries.at(-1)).toMatchObject({ actorId: "system" });
  expect((await readLaunch(launch.id)).state).toBe("expired");
});

test("the API requests, lists and refuses with the field at fault", async () => {
  const { certificate, product } = await requestedLaunch(QUICK);
  const request = (body) => api.call(key.key, "POST", "/api/v1/launches", body);
  const made = await request({ certificateId: certificate.id, beta: 0.5 });
  expect(made).toMatchObject({ status: 201, body: { number: 2, state: "blocked", requesters: [admin.id] } });
  expect(made.body.gates.find(({ id }) => id === "beta")).toMatchObject({ measured: "50%", limit: "At most 15%" });
  const listed = await api.call(key.key, "GET", `/api/v1/launches?product=${product.key}`);
  expect(listed.body.launches.map(({ number }) => number)).toEqual([2, 1]);
  expect(await request({})).toMatchObject({ status: 422, body: { field: "certificateId" } });
  expect(await request({ certificateId: certificate.id, ramp: [0.5, 0.1] })).toMatchObject({
    status: 422,
    body: { field: "ramp" },
  });
  expect((await request({ certificateId: "none" })).status).toBe(404);
});
