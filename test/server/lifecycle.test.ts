import { expect, test } from "vitest";
import { DAY_MS } from "@/lib/durations";
import { failing } from "@/lib/policy/gates/run-gates";
import { SYSTEM } from "@/lib/server/accounts/actor";
import { readApprovalChain } from "@/lib/server/audit/approval-chain";
import { atTime, now, nowDate } from "@/lib/server/clock";
import { db } from "@/lib/server/db/client";
import { readDeployment } from "@/lib/server/deployments/queries";
import { settleDeployments } from "@/lib/server/deployments/settle-deployment";
import { readLaunch } from "@/lib/server/launches/queries";
import { rampLaunch } from "@/lib/server/launches/ramp-launch";
import { requestLaunch } from "@/lib/server/launches/request-launch";
import { approveLaunch, liftObjection, objectToLaunch } from "@/lib/server/launches/review-launch";
import { startLaunch } from "@/lib/server/launches/start-launch";
import { retireDeployment, stopAllDeployments, stopDeployment } from "@/lib/server/launches/stop-deployment";
import { decideWaiver, requestWaiver } from "@/lib/server/launches/waive-gate";
import { storeLog } from "@/lib/server/logs/store-log";
import { makeUser } from "../support/accounts";
import { certifyLog } from "../support/certificates";
import { approvedLaunch, asRead, quoteFor, QUICK, requestedLaunch, runningLaunch } from "../support/launches";
import { productWithLog } from "../support/products";
import { useInstallation } from "../support/use-installation";

useInstallation();

const reasonsOf = async (product, count = 100) => {
  const quotes = await Promise.all(Array.from({ length: count }, () => quoteFor(product)));
  return quotes.map((quote) => quote.reason);
};

test("the ramp takes the approved steps one at a time, and each reruns the gates", async () => {
  const { launch, product, manager, approver, certificate } = await runningLaunch({
    ...QUICK,
    terms: { ramp: [0, 0.5, 1] },
  });
  const ramp = (rampStep?) => rampLaunch(manager, { launchId: launch.id, rampStep });
  expect(new Set(await reasonsOf(product))).toEqual(new Set(["shadow"]));
  await expect(ramp(2)).rejects.toThrow("one step at a time");
  await ramp(1);
  await expect(ramp(1)).rejects.toThrow("one step at a time");
  expect(await reasonsOf(product)).toContain("outside-ramp");

  await expect(atTime(certificate.expiresAtMs, ramp)).rejects.toThrow("Expired on");
  await objectToLaunch(approver, { ...asRead(launch), text: "Wait a week" });
  await expect(ramp()).rejects.toThrow("objection");
  await liftObjection(approver, asRead(launch));
  await ramp();
  expect(await reasonsOf(product)).not.toContain("outside-ramp");
  await expect(ramp()).rejects.toThrow("last approved step");
});

test("a stop holds from the next quote, and resuming takes approval and carries the budget on", async () => {
  const made = await runningLaunch(QUICK);
  const { launch, product, manager, approver } = made;
  const waiting = (await approvedLaunch({ certified: made })).launch;
  await reasonsOf(product, 10);
  await expect(stopDeployment(manager, { productKey: product.key, cause: " " })).rejects.toThrow("Give a reason");
  await stopDeployment(SYSTEM, { productKey: product.key, cause: "Purchases have stopped arriving" });
  expect(await quoteFor(product)).toMatchObject({ reason: "stopped", priceMinor: 3_000 });
  await expect(startLaunch(manager, asRead(launch))).rejects.toThrow("new request and approval");
  await expect(startLaunch(manager, asRead(waiting))).rejects.toThrow("needs 1 more approval");

  const resumed = await requestLaunch(manager, { from: launch.id });
  await expect(startLaunch(manager, asRead(resumed))).rejects.toThrow("needs 1 more approval");
  await approveLaunch(approver, asRead(resumed));
  const { counters } = (await startLaunch(manager, asRead(resumed))).deployment;
  expect([counters.status, counters.promises.length, counters.promises[0].first.quotes]).toEqual(["running", 1, 11]);

  await runningLaunch({ certified: made, terms: { beta: 0.12 } });
  expect((await readDeployment({ productId: product.id })).counters.promises).toHaveLength(2);
  expect((await readLaunch(resumed.id)).state).toBe("replaced");
});

test("one command stops every product, and a retired one is no longer quoted", async () => {
  const [one, other] = [await runningLaunch(QUICK), await runningLaunch(QUICK)];
  await expect(stopAllDeployments(await makeUser(["auditor"]), { cause: "Incident" })).rejects.toMatchObject({
    kind: "forbidden",
  });
  expect(await stopAllDeployments(one.approver, { cause: "Incident" })).toEqual(
    expect.arrayContaining([one.product.key, other.product.key]),
  );
  for (const { product } of [one, other]) expect((await quoteFor(product)).reason).toBe("stopped");
  expect(await stopAllDeployments(one.approver, { cause: "Again" })).toEqual([]);

  await retireDeployment(one.manager, { productKey: one.product.key, cause: "Discontinued" });
  await expect(quoteFor(one.product)).rejects.toThrow("retired");
  expect(await readLaunch(one.launch.id)).toMatchObject({ state: "retired", endedCause: "Discontinued" });
});

test("a waiver takes a second person, expires, and never covers an integrity gate", async () => {
  const [admin, otherAdmin, approver] = [
    await makeUser(["admin"]),
    await makeUser(["admin"]),
    await makeUser(["approver"]),
  ];
  const { launch, ...certified } = await requestedLaunch({
    ...QUICK,
    people: { manager: admin, approver },
    terms: { beta: 0.3 },
  });
  const ask = (actor, fields = {}) =>
    requestWaiver(actor, { launchId: launch.id, gateId: "beta", reason: "A trial", days: 2, ...fields });
  await expect(approveLaunch(approver, asRead(launch))).rejects.toThrow("Lower β to 15%");
  await expect(ask(admin, { days: 31 })).rejects.toThrow("at most 30 days");
  await expect(ask(admin, { gateId: "radius" })).rejects.toThrow("not failing");

  const { id: waiverId } = await ask(otherAdmin);
  for (const interested of [admin, otherAdmin]) {
    await expect(decideWaiver(interested, { waiverId, decision: "granted" })).rejects.toThrow("second person");
  }
  await decideWaiver(approver, { waiverId, decision: "granted" });
  expect((await approveLaunch(approver, asRead(launch))).state).toBe("approved");
  await expect(atTime(now() + 2 * DAY_MS, () => startLaunch(admin, asRead(launch)))).rejects.toThrow("Lower β");
  await decideWaiver(approver, { waiverId, decision: "revoked" });
  expect((await readLaunch(launch.id)).state).toBe("blocked");
  const { steps } = await readApprovalChain({ revisionId: launch.revision.id, terms: launch.revision.terms });
  expect(steps.map(({ type }) => type).join(" ")).toBe(
    "launch.requested waiver.granted launch.approved waiver.revoked",
  );

  const bare = (await requestedLaunch({ certified, terms: { allowanceMinor: 1 } })).launch;
  await expect(ask(admin, { launchId: bare.id, gateId: "least-allowance" })).rejects.toThrow("integrity gate");
});

test("a launch's chain of approvals names a waiver that it inherited", async () => {
  const { launch: first, manager, approver, ...certified } = await requestedLaunch({ ...QUICK, terms: { beta: 0.3 } });
  const { id: waiverId } = await requestWaiver(manager, {
    launchId: first.id,
    gateId: "beta",
    reason: "A trial",
    days: 2,
  });
  await decideWaiver(approver, { waiverId, decision: "granted" });
  const { launch } = await runningLaunch({ certified, people: { manager, approver }, terms: { beta: 0.3 } });
  const { steps } = await readApprovalChain({ revisionId: launch.revision.id, terms: launch.revision.terms });
  expect(steps[0]).toMatchObject({ type: "waiver.granted", actor: { id: approver.id } });
});

test("once a health check has found the baseline short, its certificate no longer launches", async () => {
  const { launch, product, manager } = await approvedLaunch(QUICK);
  await db().alert.create({
    data: { kind: "stale-certificate", productId: product.id, message: "", stopped: true, raisedAt: nowDate() },
  });
  await expect(startLaunch(manager, asRead(launch))).rejects.toThrow("Live quotes fell short");
});

test("a log with no random prices launches to collect them, and what it draws then supports a learner", async () => {
  const { product, policy, table } = await productWithLog(QUICK);
  table.priceMinor.fill(3_000);
  const plain = {
    productKey: product.key,
    name: "plain",
    policy: { ...policy, randomization: { kind: "none" } },
    table,
  };
  const certified = { product, certificate: await certifyLog((await storeLog(SYSTEM, plain)).id) };
  const cold = await requestedLaunch({ certified, terms: { learner: { kind: "pooled" } } });
  expect(failing(cold.launch.gates).map(({ id }) => id)).toContain("coverage");
  const suggested = (await requestedLaunch({ certified })).launch;
  expect([suggested.state, suggested.revision.terms.learner.kind]).toEqual(["in-review", "collect"]);

  await runningLaunch({ certified, terms: { randomShare: 1, randomShareCap: 1, allowanceMinor: 1_000_000 } });
  expect(await reasonsOf(product, 200)).toContain("random");
  await atTime(now() + DAY_MS, async () => {
    await settleDeployments();
    const { launch } = await requestedLaunch({ certified, terms: { beta: 0.12 } });
    expect(launch.revision.terms.learner.kind).toBe("pooled");
    expect(launch.gates.filter(({ id }) => id === "coverage" || id === "step").map(({ status }) => status)).toEqual([
      "passed",
      "passed",
    ]);
  });
});
