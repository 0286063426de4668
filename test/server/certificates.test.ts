import { describe, expect, test } from "vitest";
import { DAY_MS } from "@/lib/durations";
import { canonicalJson, sha256Hex } from "@/lib/ledger/canonical";
import { sampleCsv, SAMPLE_POLICY } from "@/lib/logs/sample-log";
import { SYSTEM } from "@/lib/server/accounts/actor";
import { listAttempts, readAttempt } from "@/lib/server/certificates/attempts";
import { issueCertificate } from "@/lib/server/certificates/issue-certificate";
import { issueReweighted } from "@/lib/server/certificates/issue-reweighted";
import { readLatestReproduction } from "@/lib/server/certificates/queries";
import { reproduceCertificate } from "@/lib/server/certificates/reproduce-certificate";
import { runAttempt } from "@/lib/server/certificates/run-attempt";
import { whyUnusable } from "@/lib/server/certificates/standing";
import { atTime, now } from "@/lib/server/clock";
import { db, sql } from "@/lib/server/db/client";
import { drainJobs } from "@/lib/server/jobs/run-job";
import { eraseLogData, eraseLogRows } from "@/lib/server/logs/erase-log-rows";
import { importLog } from "@/lib/server/logs/import-log";
import { storeLog } from "@/lib/server/logs/store-log";
import { governed } from "@/lib/server/streams/governance";
import { makeKey, makeUser } from "../support/accounts";
import { certifiedProduct, certifyLog, finishAttempt } from "../support/certificates";
import { productWithLog } from "../support/products";
import { reordered } from "../support/simulated-log";
import { useApi } from "../support/use-api";
import { useInstallation } from "../support/use-installation";

useInstallation();
const api = useApi();

async function eventTypes(id: string) {
  const rows = await sql("SELECT type FROM events WHERE stream_id = 0 AND strpos(body, $1) > 0 ORDER BY seq", [
    `certificate:${id}`,
  ]);
  return rows.map(({ type }) => type);
}

async function reproduced(id: string) {
  await reproduceCertificate(SYSTEM, { id });
  await drainJobs();
  return (await readLatestReproduction(id)).result;
}

const copyOf = async ({ product, table }, policy = SAMPLE_POLICY) =>
  (await storeLog(SYSTEM, { productKey: product.key, name: "copy", policy, table: reordered(table) })).id;

const recentCsv = (rows: number) => `region,basket,member\n${"north,20,yes\nsouth,60,no\n".repeat(rows / 2)}`;

test("a certificate is recorded, and nothing can change or remove it or its attempt", async () => {
  const { certificate } = await certifiedProduct({ seed: "immutable" });
  const where = { id: certificate.id };
  await runAttempt({ ...where, actor: SYSTEM }, { id: "again", progress() {} });
  expect(await eventTypes(certificate.id)).toEqual(["certificate.requested", "certificate.issued"]);
  for (const change of [
    db().certificate.update({ where, data: { body: "{}" } }),
    db().certificate.delete({ where }),
    db().certificateAttempt.update({ where, data: { status: "pending" } }),
    db().certificateAttempt.delete({ where }),
  ]) {
    await expect(change).rejects.toThrow(/cannot be changed or deleted/);
  }
});

test("the same records, sorted and imported again later, give the same hash and expiry", async () => {
  const made = await certifiedProduct({ seed: "expiry" });
  const { certificate, product } = made;
  const again = await atTime(now() + 200 * DAY_MS, async () => certifyLog(await copyOf(made)));
  expect(again).toMatchObject({ hash: certificate.hash, expiresAtMs: certificate.asOfMs + 180 * DAY_MS });
  expect(await whyUnusable(again, product)).toBeNull();
  expect(await atTime(again.issuedAtMs, () => whyUnusable(again, product))).toMatch(/expired/);
  expect(await whyUnusable(again, { ...product, baseline: { kind: "constant", priceMinor: 1 } })).toMatch(/baseline/);
});

test("an undated log with one row changed is no fresher and is listed beside the first, and a dated one is fresher", async () => {
  const { certificate, product, table } = await certifiedProduct({ seed: "one row" });
  const laterMs = now() + 200 * DAY_MS;
  const changed = (row: number, fields = {}) =>
    atTime(laterMs, async () => {
      table.bought[row] ^= 1;
      const log = { productKey: product.key, name: "changed", policy: SAMPLE_POLICY, table, ...fields };
      return certifyLog((await storeLog(SYSTEM, log)).id);
    });
  const undated = await changed(0);
  expect(undated.logHash).not.toBe(certificate.logHash);
  expect(undated.expiresAtMs).toBe(certificate.expiresAtMs);
  expect((await listAttempts({ productId: product.id, logHash: undated.logHash })).total).toBe(2);
  expect((await changed(1, { newestOfferMs: laterMs - DAY_MS })).asOfMs).toBe(laterMs - DAY_MS);
});

describe("from a file", () => {
  const policy = {
    ...SAMPLE_POLICY,
    features: [],
    customerColumn: undefined,
    inTimeOrder: undefined,
    randomization: { kind: "none" },
  };
  async function imported(header: string, line: (row: number) => string, fields = {}) {
    const { product } = await productWithLog({ rows: 10 });
    const content = [header, ...Array.from({ length: 200 }, (_, row) => line(row))].join("\n");
    const { id } = await importLog(SYSTEM, {
      productKey: product.key,
      name: "file",
      content,
      policy: { ...policy, timeColumn: undefined, ...fields },
    });
    await drainJobs();
    return id;
  }

  test("expiry runs from the newest offer", async () => {
    const logId = await imported("price,bought,at", (row) => `30,${row % 2},2020-03-0${1 + (row % 5)}T00:00:00Z`, {
      timeColumn: "at",
    });
    expect((await certifyLog(logId)).expiresAtMs).toBe(Date.UTC(2020, 2, 5) + 180 * DAY_MS);
  });

  test("rejected rows that could bias the bound block it", async () => {
    const logId = await imported("price,bought", (row) => `30,${row % 4 === 0 ? "maybe" : row % 2}`);
    await expect(certifyLog(logId)).rejects.toThrow(/could bias the certificate/);
  });
});

test("every attempt on the same records is listed, refusals and other policies included", async () => {
  const made = await certifiedProduct({ seed: "attempts" });
  const manager = await makeUser(["manager"]);
  await certifyLog(made.logId, { delta: 0.5 }, manager);
  const refused = await issueCertificate(manager, {
    logId: await copyOf(made, { ...SAMPLE_POLICY, randomization: { kind: "none" } }),
  });
  expect((await readAttempt(refused.id)).status).toBe("pending");
  await drainJobs();

  const { attempts, total } = await listAttempts({ productId: "another", logHash: made.certificate.logHash });
  expect(total).toBe(3);
  expect(attempts.map(({ status, options }) => [status, options.delta])).toEqual([
    ["refused", 0.05],
    ["issued", 0.5],
    ["issued", 0.05],
  ]);
  expect(attempts[0]).toMatchObject({
    refusal: expect.stringMatching(/contradicts/),
    requestedBy: manager.id,
    result: null,
  });
  expect(await eventTypes(refused.id)).toEqual(["certificate.requested", "certificate.refused"]);
});

test("a request that is not allowed or not well formed leaves no attempt", async () => {
  const { logId, product } = await productWithLog({ rows: 100 });
  await expect(issueCertificate(await makeUser(["approver"]), { logId })).rejects.toMatchObject({ kind: "forbidden" });
  await expect(issueCertificate(SYSTEM, { logId, delta: 0.9 })).rejects.toMatchObject({ field: "delta" });
  await expect(issueCertificate(SYSTEM, { logId, gamma: 2 })).rejects.toMatchObject({ field: "gamma" });
  await expect(issueCertificate(SYSTEM, { logId, reweightToLive: true })).rejects.toThrow(/not been launched/);
  await expect(issueReweighted(SYSTEM, { logId }, [Buffer.from("region,member\nnorth,yes")])).rejects.toThrow(/basket/);
  await expect(issueReweighted(SYSTEM, { logId }, [Buffer.alloc(21e6)])).rejects.toMatchObject({ kind: "too-large" });
  expect((await listAttempts({ productId: product.id })).total).toBe(0);
});

describe("reproduction", () => {
  test("gives R̲0 again from the log, and still after erasures", async () => {
    const made = await certifiedProduct({ seed: "erased" });
    const fitted = await certifyLog(await copyOf(made, { ...SAMPLE_POLICY, randomization: { kind: "unknown" } }));
    const matches = ({ report }, from) => ({ from, lowerBoundMinor: report.lowerBoundMinor, differences: [] });
    for (const certificate of [made.certificate, fitted])
      expect(await reproduced(certificate.id)).toEqual(matches(certificate, "log"));

    await governed(SYSTEM, (transaction) => eraseLogRows(transaction, "customer-7"));
    await governed(SYSTEM, (transaction) => eraseLogData(transaction, fitted.logId));
    expect(await reproduced(made.certificate.id)).toEqual(matches(made.certificate, "offers"));
    expect(await reproduced(fitted.id)).toEqual(matches(fitted, "kept-scores"));
    expect(await eventTypes(fitted.id)).toContain("certificate.reproduced");
    expect((await certifyLog(made.logId)).report.lowerBoundMinor).toBe(made.certificate.report.lowerBoundMinor);
  });

  test("shows a bound that was rewritten in the database", async () => {
    const { certificate } = await certifiedProduct({ seed: "rewritten" });
    const document = JSON.parse((await db().certificate.findUnique({ where: { id: certificate.id } })).body);
    document.report.lowerBoundMinor *= 1.01;
    await sql('ALTER TABLE "Certificate" DISABLE TRIGGER immutable');
    await db().certificate.update({ where: { id: certificate.id }, data: { body: canonicalJson(document) } });
    await sql('ALTER TABLE "Certificate" ENABLE TRIGGER immutable');
    expect((await reproduced(certificate.id)).differences).toEqual([
      "The certificate does not match its hash",
      "R̲0 comes out differently",
    ]);
  });
});

test("the API issues, lists, downloads, reweights and reproduces", async () => {
  const { product } = await productWithLog({ rows: 10 });
  const log = await importLog(SYSTEM, { productKey: product.key, name: "sample.csv", content: sampleCsv(2_000) });
  await drainJobs();
  const { key } = await makeKey(["view", "certificates.issue"]);
  const started = await api.call(key, "POST", "/api/v1/certificates", { logId: log.id });
  expect(started.status).toBe(202);
  const certificate = await finishAttempt(started.body);
  const path = `/api/v1/certificates/${certificate.id}`;
  const { result } = (await api.call(key, "GET", path)).body;
  expect(result).toMatchObject({ lowerBoundMinor: certificate.report.lowerBoundMinor, method: "clopper-pearson" });
  const headers = { authorization: `Bearer ${key}` };
  expect(sha256Hex(await (await fetch(`${api.url}${path}/document`, { headers })).text())).toBe(result.hash);

  const request = { method: "POST", headers, body: recentCsv(400) };
  const upload = await fetch(`${api.url}/api/v1/logs/${log.id}/reweighted-certificates?delta=0.1`, request);
  const reweighted = await finishAttempt(await upload.json());
  expect(reweighted.report).toMatchObject({ delta: 0.1, shift: { recentRows: 400 } });
  expect((await db().certificateAttempt.findUnique({ where: { id: reweighted.id } })).recent).toBeNull();

  await api.call(key, "POST", `/api/v1/certificates/${reweighted.id}/reproduction`);
  await drainJobs();
  const reproduction = await api.call(key, "GET", `/api/v1/certificates/${reweighted.id}/reproduction`);
  expect(reproduction.body.result).toMatchObject({ from: "kept-scores", differences: [] });
  expect((await api.call(key, "GET", `/api/v1/products/${product.key}/certificates`)).body.total).toBe(2);
  expect((await api.call(key, "GET", "/api/v1/certificates/none")).status).toBe(404);
});
