import { expect, test } from "vitest";
import { DAY_MS } from "@/lib/durations";
import { seededRandom } from "@/lib/numeric/random";
import { SYSTEM } from "@/lib/server/accounts/actor";
import { signCheckpoints } from "@/lib/server/audit/sign-checkpoints";
import { atTime } from "@/lib/server/clock";
import { db, sql } from "@/lib/server/db/client";
import { acknowledgeAlert } from "@/lib/server/monitoring/acknowledge-alert";
import { checkInstallation } from "@/lib/server/monitoring/check-installation";
import { excludeWindow } from "@/lib/server/monitoring/exclude-window";
import { listAlerts } from "@/lib/server/monitoring/list-alerts";
import { chooseStoppingChecks, readStoppingChecks } from "@/lib/server/monitoring/stopping-checks";
import { proposePolicy } from "@/lib/server/policies/change-policy";
import { readPolicy } from "@/lib/server/policies/queries";
import { classifyFeature, updateProduct } from "@/lib/server/products/update-product";
import { makeKey, makeUser } from "../support/accounts";
import { bareDeployment } from "../support/bare-deployment";
import { certifiedProduct } from "../support/certificates";
import { exampleTerms } from "../support/terms";
import { reportPurchases, settleAndWatch, visit } from "../support/trading";
import { useApi } from "../support/use-api";
import { useInstallation } from "../support/use-installation";

useInstallation();
const api = useApi();

let clockMs = Date.parse("2026-03-02T00:00:00Z");
const atClock = (work) => atTime(clockMs, work);

/** Every price is the baseline's 30.00 unless the terms draw some. */
async function shop(terms = {}, features = () => ({ size: 0.5 })) {
  const deployment = await atClock(() =>
    bareDeployment({ holdoutShare: 0.5, randomShare: 0, liftPeriodMs: 60_000, ...terms }),
  );
  const random = seededRandom("shop");
  return {
    ...deployment,
    /** Returns the buyers' quotes, after their windows have closed and the checks have run. */
    async trade(customers, { chance = () => 0.86, reports = true, settles = true } = {}) {
      clockMs += 1_000;
      const buyers = await atClock(() =>
        visit(deployment.key, customers, features, (quote) => random() < chance(quote)),
      );
      if (reports) await atClock(() => reportPurchases(buyers));
      await settleAndWatch((clockMs += settles ? 120_000 : 0));
      return buyers;
    },
    alerts: async (status = "open") => (await listAlerts({ product: deployment.key, status })).alerts,
    state: async () => ({
      status: (await deployment.counters()).status,
      kinds: (await listAlerts({ product: deployment.key })).alerts.map(({ kind }) => kind).sort(),
    }),
  };
}

test("silence stops the deployment once, and the same evidence does not stop it again after it resumes", async () => {
  const plan = await shop({ allowanceMinor: 400_000 });
  await plan.trade(500);
  expect(await plan.state()).toEqual({ status: "running", kinds: [] });

  const outageMs = clockMs + 1_000;
  const missing = await plan.trade(60, { reports: false });
  missing.push(...(await plan.trade(400, { reports: false })));
  expect(await plan.state()).toEqual({ status: "stopped", kinds: ["floor-breach", "silence"] });
  expect((await atClock(() => plan.quote())).reason).toBe("stopped");
  const silence = async () => (await plan.alerts()).find(({ kind }) => kind === "silence")!;
  expect(await silence()).toMatchObject({ stopped: true, fromMs: expect.closeTo(outageMs, -6), untilMs: null });

  await atClock(() => reportPurchases(missing));
  await plan.trade(50);
  expect((await silence()).message).toContain("Purchases are arriving again");
  await plan.trade(40, { reports: false, settles: false });
  await atClock(() => plan.start());
  await settleAndWatch((clockMs += 120_000));
  await plan.trade(300);
  expect(await plan.state()).toEqual({ status: "running", kinds: [] });
  expect(await plan.alerts("resolved")).toHaveLength(2);

  await plan.trade(60, { reports: false });
  expect(await plan.state()).toMatchObject({ status: "stopped", kinds: expect.arrayContaining(["silence"]) });
});

test("a launch that takes over from a running one is stopped when the quotes it inherits break the floor", async () => {
  const plan = await shop({ allowanceMinor: 400_000 });
  await plan.trade(100);
  await plan.trade(600, { reports: false, settles: false });
  await atClock(() => plan.start());
  await settleAndWatch((clockMs += 120_000));
  expect(await plan.state()).toMatchObject({ status: "stopped", kinds: expect.arrayContaining(["floor-breach"]) });
});

test("an excluded window raises nothing, and cannot reach into the future", async () => {
  const plan = await shop();
  const fromMs = clockMs;
  await plan.trade(200, { reports: false, settles: false });
  clockMs += 1_000;
  const exclude = (actor, window) =>
    atClock(() => excludeWindow(actor, { productKey: plan.key, cause: "Checkout was down", ...window }));
  await expect(exclude(await makeUser(["auditor"]), { fromMs, untilMs: clockMs })).rejects.toMatchObject({
    kind: "forbidden",
  });
  await expect(exclude(SYSTEM, { fromMs, untilMs: fromMs })).rejects.toThrow("must end after it starts");
  await exclude(SYSTEM, { fromMs, untilMs: clockMs + DAY_MS });
  await plan.trade(10);
  expect(await plan.state()).toEqual({ status: "running", kinds: [] });
  await plan.trade(100, { reports: false });
  expect(await plan.state()).toEqual({ status: "stopped", kinds: ["silence"] });
});

test("purchases that come after their window are named, until they stop or their time is excluded", async () => {
  const plan = await shop({ allowanceMinor: 4_000_000 });
  const tradeWithLateShare = async (every) => {
    const buyers = await plan.trade(400, { reports: false, settles: false });
    await atClock(() => reportPurchases(buyers.filter((_, place) => place % every !== 0)));
    clockMs += 120_000;
    await atClock(() => reportPurchases(buyers.filter((_, place) => place % every === 0)));
    await settleAndWatch(clockMs);
    return (await plan.alerts()).find(({ kind }) => kind === "short-window")?.message;
  };
  expect(await tradeWithLateShare(50)).toBeUndefined();
  expect(await tradeWithLateShare(8)).toMatch(/^[89]% of recent purchases were reported more than 1 minute after/);
  expect(await tradeWithLateShare(400)).toBeDefined();
  for (let round = 0; round < 2; round++) await tradeWithLateShare(400);
  expect(await tradeWithLateShare(400)).toBeUndefined();

  const fromMs = clockMs;
  expect(await tradeWithLateShare(4)).toBeDefined();
  await atClock(() =>
    excludeWindow(SYSTEM, { productKey: plan.key, cause: "A queue stuck", fromMs, untilMs: clockMs }),
  );
  await settleAndWatch(clockMs);
  expect((await plan.state()).kinds).not.toContain("short-window");
});

test("a fall in demand makes the certificate stale", async () => {
  const plan = await shop();
  await plan.trade(1_000, { chance: () => 0.6 });
  expect(await plan.state()).toEqual({ status: "stopped", kinds: ["stale-certificate"] });
});

test("harm and a low budget only warn, unless an admin says that harm should stop", async () => {
  const losing = { chance: (quote) => (quote.reason === "random" ? 0.4 : 0.86) };
  const held = await shop({ randomShare: 1, allowanceMinor: 200_000, holdoutShare: 0 });
  for (let round = 0; round < 2; round++) await held.trade(1_000, losing);
  expect(await held.state()).toEqual({ status: "running", kinds: ["low-budget"] });

  const plan = await shop({ randomShare: 1 });
  await plan.trade(600, losing);
  expect(await plan.state()).toEqual({ status: "running", kinds: ["harm"] });
  const choice = { kinds: ["harm"], reason: "No losses" };
  await expect(chooseStoppingChecks(await makeUser(["manager"]), choice)).rejects.toMatchObject({ kind: "forbidden" });
  await chooseStoppingChecks(await makeUser(["admin"]), choice);
  await settleAndWatch(clockMs);
  expect(await plan.alerts()).toMatchObject([{ kind: "harm", stopped: true }]);
  await chooseStoppingChecks(SYSTEM, { kinds: [], reason: "As before" });
  expect(await readStoppingChecks()).toEqual([
    "silence",
    "floor-breach",
    "stale-certificate",
    "expired-certificate",
    "baseline-changed",
    "feature-reclassified",
  ]);
});

test("a certificate warns before it expires and stops when it does, with no traffic at all", async () => {
  const plan = await shop({ certificate: { ...exampleTerms().certificate, expiresAtMs: clockMs + 10 * DAY_MS } });
  const after = (days) => settleAndWatch((clockMs += days * DAY_MS)).then(plan.state);
  expect(await after(1)).toEqual({ status: "running", kinds: [] });
  expect(await after(5)).toEqual({ status: "running", kinds: ["expiring-certificate"] });
  expect(await after(5)).toEqual({ status: "stopped", kinds: ["expired-certificate"] });
});

test("a baseline changed under a deployment stops it, and the alert waits for a person", async () => {
  const plan = await shop();
  const setBaseline = (priceMinor) =>
    db().product.update({
      where: { key: plan.key },
      data: { baseline: JSON.stringify({ priceMinor, kind: "constant" }) },
    });
  await setBaseline(3500).then(() => plan.trade(1));
  await setBaseline(3000).then(() => plan.trade(1));
  expect(await plan.state()).toEqual({ status: "stopped", kinds: ["baseline-changed"] });

  const [{ id }] = await plan.alerts();
  const { key } = await makeKey();
  await acknowledgeAlert(await makeUser(["manager"]), { alertId: id });
  expect((await api.call(key, "POST", `/api/v1/alerts/${id}/acknowledge`)).status).toBe(200);
  const { body } = await api.call(key, "GET", `/api/v1/alerts?product=${plan.key}`);
  expect(body.alerts).toMatchObject([{ acknowledgedBy: "Product manager", resolvedAtMs: null }]);
  await atClock(() => plan.change({ type: "retired", actor: "system", cause: "Done" }));
  await settleAndWatch(clockMs);
  expect(await plan.alerts()).toEqual([]);
});

test("classing a feature in use as more sensitive stops the deployment, which still hears of a new baseline", async () => {
  const plan = await shop({ features: [{ name: "size", type: "number", class: "product", justification: "" }] });
  const classAs = (chosen) =>
    classifyFeature(SYSTEM, { key: plan.key, name: "size", class: chosen }).then(() => plan.trade(1));
  await classAs("market");
  expect(await plan.state()).toEqual({ status: "running", kinds: [] });
  await classAs("personal");
  expect(await plan.state()).toEqual({ status: "stopped", kinds: ["feature-reclassified"] });
  await updateProduct(SYSTEM, { key: plan.key, baseline: { kind: "constant", priceMinor: 2_500 } });
  await plan.trade(1);
  expect((await plan.state()).kinds).toEqual(["baseline-changed", "feature-reclassified"]);
});

test("live customers unlike the certified log's raise an alert that names the feature", async () => {
  const { certificate } = await certifiedProduct();
  const random = seededRandom("basket");
  const terms = {
    certificate: { ...exampleTerms().certificate, id: certificate.id },
    features: [{ name: "basket", type: "number", class: "personal", justification: "" }],
    encoder: { version: 1, features: [{ name: "basket", type: "number", low: 10, high: 90, blanks: false }] },
  };
  let scale = 1;
  const plan = await shop(terms, () => ({ basket: scale * (10 + 80 * random()) }));
  for (let round = 0; round < 6; round++) await plan.trade(200);
  expect(await plan.alerts()).toEqual([]);
  scale = 100;
  for (let round = 0; round < 5; round++) await plan.trade(200);
  expect(await plan.alerts()).toMatchObject([
    { kind: "context-drift", stopped: false, message: expect.stringContaining("basket") },
  ]);
});

test("a stalled signer and a failing routine are raised, and resolve when they recover", async () => {
  const kinds = async () => {
    await checkInstallation();
    return (await listAlerts()).alerts.filter(({ product }) => !product).map(({ kind }) => kind);
  };
  await shop();
  await sql(
    "INSERT INTO routines (name, leased_until, succeeded_at, error) VALUES ('settle', now(), now() - interval '1 hour', 'No')",
  );
  expect(await kinds()).toEqual(["stalled-job", "stalled-signer"]);
  await sql("UPDATE routines SET succeeded_at = now(), error = NULL");
  await signCheckpoints();
  expect(await kinds()).toEqual([]);
});

test("health and readiness are public, and metrics take a key", async () => {
  const plan = await shop();
  await plan.trade(20, { chance: () => 1 });
  for (const path of ["/api/health", "/api/ready"])
    expect((await api.call(null, "GET", path)).body).toEqual({ status: "ok" });
  expect((await api.call(null, "GET", "/api/metrics")).status).toBe(401);
  const { body } = await api.call((await makeKey(["metrics.read"])).key, "GET", "/api/metrics");
  expect(body).toContain(`floorline_quotes_total{product="${plan.key}"} 20\n`);
  expect(body).toContain(`floorline_headroom{product="${plan.key}",currency="USD"} 1000126.9\n`);
  expect(body).toContain("process_resident_memory_bytes");
});

test("a policy that allows only younger data brings a running certificate's expiry forward", async () => {
  const plan = await shop({ certificate: { ...exampleTerms().certificate, expiresAtMs: clockMs + 100 * DAY_MS } });
  const admin = await makeUser(["admin"]);
  const allow = async (maxCertificateAgeDays) => {
    const { policy, policyVersion: basedOn } = await readPolicy();
    await proposePolicy(admin, { policy: { ...policy, maxCertificateAgeDays }, basedOn, reason: "Fresher data" });
    return settleAndWatch((clockMs += 1_000)).then(plan.state);
  };
  expect(await allow(85)).toEqual({ status: "running", kinds: ["expiring-certificate"] });
  expect(await allow(60)).toEqual({ status: "stopped", kinds: ["expired-certificate"] });
});
