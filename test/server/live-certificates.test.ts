import { expect, test } from "vitest";
import { trainingRows } from "@/lib/certify/training-rows";
import { ROW_RANDOM } from "@/lib/engine/learners/contract";
import { fitEncoder } from "@/lib/logs/fit-encoder";
import { seededRandom } from "@/lib/numeric/random";
import { SYSTEM } from "@/lib/server/accounts/actor";
import { issueLiveCertificate } from "@/lib/server/certificates/issue-certificate";
import { whyUnusable } from "@/lib/server/certificates/standing";
import { atTime, now, nowDate } from "@/lib/server/clock";
import { db } from "@/lib/server/db/client";
import { settleDeployment } from "@/lib/server/deployments/settle-deployment";
import { stopDeployment } from "@/lib/server/launches/stop-deployment";
import { findCustomerRows } from "@/lib/server/logs/erase-log-rows";
import { loadLog } from "@/lib/server/logs/load-log";
import { reportOutcomes, serveQuotes } from "@/lib/server/serving/serve";
import { certifyLog, finishAttempt } from "../support/certificates";
import { runningLaunch } from "../support/launches";
import { useInstallation } from "../support/use-installation";

useInstallation();
const random = seededRandom("live certificates");
let visitors = 0;

/** Serves new customers, and reports the sales among them. */
async function visit(
  { product },
  count: number,
  buys: (priceMinor: number) => boolean,
  region = "north",
  optOut = false,
) {
  const requests = Array.from({ length: count }, () => ({
    requestId: `request-${++visitors}`,
    customerId: `visitor-${visitors}`,
    product: product.key,
    optOut,
    features: { region, basket: 15 + 70 * random(), member: random() < 0.5 },
  }));
  const quotes = await serveQuotes(SYSTEM, requests);
  const sales = quotes.filter(({ priceMinor }) => buys(priceMinor));
  await reportOutcomes(
    SYSTEM,
    sales.map(({ id }) => ({ quoteId: id, bought: true })),
  );
  return quotes;
}

const afterWindows = ({ product }, windows: number, work) =>
  atTime(now() + windows * (product.windowMs + 60_000), work);
const certifyLive = async ({ product }) =>
  finishAttempt(await issueLiveCertificate(SYSTEM, { productKey: product.key }));
const settleAndCertify = (running, windows = 1) =>
  afterWindows(running, windows, async () => {
    await settleDeployment(running.streamId);
    return certifyLive(running);
  });

test("a learning deployment is certified from its settled context-blind quotes alone", async () => {
  const running = await runningLaunch({ seed: "learning", terms: { holdoutShare: 0.3 } });
  await visit(running, 600, () => random() < 0.7);
  await expect(certifyLive(running)).rejects.toThrow(/^Not enough data: no holdout.* has settled yet/);

  const fresh = await settleAndCertify(running);
  const where = { streamId: running.streamId, reason: "holdout" };
  expect(fresh.report.rows).toMatchObject({
    used: await db().quote.count({ where }),
    baselineSales: await db().quote.count({ where: { ...where, outcome: "bought" } }),
  });
  expect(fresh.report).toMatchObject({ method: "clopper-pearson", baseline: running.certificate.report.baseline });
  expect(fresh.expiresAtMs).toBeGreaterThan(running.certificate.expiresAtMs);
  const { customerId } = await db().quote.findFirst({ where });
  expect(await findCustomerRows(customerId)).toHaveLength(1);
});

test("after a stale alarm, only later quotes count", async () => {
  const running = await runningLaunch({ seed: "stale", terms: { holdoutShare: 0.3 } });
  const { product, certificate } = running;
  await visit(running, 300, () => true);
  await afterWindows(running, 1, async () => {
    const alarm = { kind: "stale-certificate", message: "Demand fell", stopped: true, raisedAt: nowDate() };
    await db().alert.create({ data: { ...alarm, productId: product.id } });
    await stopDeployment(SYSTEM, { productKey: product.key, cause: "The certificate is stale" });
  });
  await afterWindows(running, 2, () => visit(running, 300, () => random() < 0.3));
  const fresh = await settleAndCertify(running, 4);
  expect(fresh.report.rows.used).toBe(300);
  expect(fresh.report.lowerBoundMinor).toBeLessThan(0.35 * 3_000);
  expect(await whyUnusable(certificate, product)).toMatch(/earned less/);
  expect(await whyUnusable(fresh, product)).toBeNull();
});

test("a collection launch's live log certifies the baseline and gives random rows, with no opted-out customer's features", async () => {
  const terms = { learner: { kind: "collect" }, randomShare: 0.1, randomShareCap: 0.5, allowanceMinor: 5_000_000 };
  const running = await runningLaunch({ seed: "collect", terms });
  await visit(running, 1_000, (priceMinor) => random() < (priceMinor > 3_000 ? 0.4 : 0.7));
  await visit(running, 200, () => random() < 0.7, "south", true);
  const fresh = await settleAndCertify(running);
  const drawn = await db().quote.count({
    where: { streamId: running.streamId, reason: "random", priceMinor: { not: 3_000 } },
  });
  expect(drawn).toBeGreaterThan(40);
  expect(fresh.report.overlap.randomRows).toBe(drawn);
  expect(fresh.report.propensities.source).toBe("logged");
  expect(Math.abs(fresh.report.estimateMinor - 2_100)).toBeLessThan(250);
  const { table, policy } = await loadLog(fresh.logId);
  expect(JSON.stringify(fitEncoder(table)), "Only opted-out customers are from the south").not.toContain("south");
  expect(trainingRows(table, policy, fitEncoder(table)).rows.kind.filter((kind) => kind === ROW_RANDOM)).toHaveLength(
    drawn,
  );
});

test("a log is reweighted to the deployment's latest quotes", async () => {
  const running = await runningLaunch({ seed: "reweighted" });
  await visit(running, 300, () => true, "West");
  const { report } = await certifyLog(running.certificate.logId, { reweightToLive: true });
  expect(report.shift).toMatchObject({ recentRows: 300, unsupportedShare: 0 });
  expect(report.shift.segments[0]).toMatchObject({ segment: "region = west", recentShare: 1 });
  expect(report.shift.segments[0].reweightedShare).toBeGreaterThan(0.95);
});
