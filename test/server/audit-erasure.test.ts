import { expect, test } from "vitest";
import { DAY_MS } from "@/lib/durations";
import { SAMPLE_POLICY, sampleCsv } from "@/lib/logs/sample-log";
import { SYSTEM } from "@/lib/server/accounts/actor";
import { checkTrail } from "@/lib/server/audit/check-trail";
import { eraseCustomer } from "@/lib/server/audit/erase-customer";
import { explainQuote } from "@/lib/server/audit/explain-quote";
import { exportCustomer } from "@/lib/server/audit/export-customer";
import { listGovernance } from "@/lib/server/audit/governance-trail";
import { placeHold, releaseHold } from "@/lib/server/audit/legal-holds";
import { lookUp, openTicket, ticketFor } from "@/lib/server/audit/look-ups";
import { applyRetention, setRetention } from "@/lib/server/audit/retention";
import { writeExport } from "@/lib/server/audit/write-export";
import { atTime } from "@/lib/server/clock";
import { db, sql } from "@/lib/server/db/client";
import { settleDeployment } from "@/lib/server/deployments/settle-deployment";
import { drainJobs } from "@/lib/server/jobs/run-job";
import { findCustomerRows } from "@/lib/server/logs/erase-log-rows";
import { importLog } from "@/lib/server/logs/import-log";
import { reportRefund } from "@/lib/server/serving/serve";
import { verifyExport } from "@/lib/verify/verify-export";
import { makeUser } from "../support/accounts";
import { approvedDeployment, collect, publicKey, verifyInstallation } from "../support/audit";
import { productWithLog } from "../support/products";
import { useInstallation } from "../support/use-installation";

useInstallation();

async function tablesHolding(text: string): Promise<string[]> {
  const found = [];
  for (const { tablename } of await sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")) {
    const rows = await sql(`SELECT FROM "${tablename}" whole WHERE strpos(whole::text, $1) > 0 LIMIT 1`, [text]);
    if (rows.length > 0) found.push(tablename);
  }
  return found;
}

test("an installation with no events passes its check", async () => {
  expect(await checkTrail()).toMatchObject({ failure: null, tally: { events: 0 } });
});

test("after an erasure nothing readable remains, and every proof verifies", async () => {
  const customerId = "customer-17";
  await productWithLog({ rows: 100 });
  const [shop, other] = [await approvedDeployment(), await approvedDeployment()];
  const quote = await shop.quote({ customerId, requestId: "request-17", features: { size: 0.123456 } });
  await shop.quote({ customerId, requestId: "request-17-again" });
  await shop.outcome(quote.id, true, { orderId: "order-17" });
  const refund = () => reportRefund(SYSTEM, { quoteId: quote.id, refundId: "refund-17", amountMinor: 100 });
  await refund();
  await other.quote({ customerId });
  await shop.quotes(5);
  await db().optOut.create({ data: { customerId, createdAt: new Date() } });

  const exported = JSON.parse((await exportCustomer(SYSTEM, customerId)).body);
  expect(exported.quotes.find(({ id }) => id === quote.id)).toMatchObject({
    orderId: "order-17",
    features: { size: 0.123456 },
    repeatRequests: [{ requestId: "request-17-again", features: { size: 0.5 } }],
  });
  expect(exported.logRecords).toHaveLength(1);
  expect((await lookUp(SYSTEM, "order-17")).asOrder.map(({ id }) => id)).toEqual([quote.id]);
  const before = await verifyInstallation();

  expect(await eraseCustomer(SYSTEM, customerId)).toEqual({ quotes: 2, logRows: 1, optOutRemoved: true });
  for (const text of [customerId, "request-17", "order-17", "refund-17", "0.123456"])
    expect(await tablesHolding(text)).toEqual([]);
  expect((await refund()).status).toBe("duplicate");
  expect(await findCustomerRows(customerId)).toEqual([]);
  expect(await eraseCustomer(SYSTEM, customerId)).toEqual({ quotes: 0, logRows: 0, optOutRemoved: false });

  await shop.quote({ customerId });
  const after = await verifyInstallation({ since: before.streams.map(({ checkpoint }) => checkpoint) });
  expect(after).toMatchObject({ failure: null, tally: { pricesErased: 2, pricesReplayed: 6, olderCheckpoints: 3 } });
  expect((await checkTrail()).failure).toBeNull();
  expect(await explainQuote(SYSTEM, quote.id)).toMatchObject({
    isErased: true,
    replay: null,
    proof: { leaf: expect.any(String) },
  });
});

/** Imports a log that begins with a rejected row for each customer, with these words for its price. */
async function importRejected(words: Record<string, string>) {
  const { product } = await productWithLog({ rows: 100 });
  const [header, ...rows] = sampleCsv(2_000).trim().split(/\r?\n/);
  const rejected = Object.entries(words).map(([customer, price]) => {
    const cells = { [SAMPLE_POLICY.customerColumn]: customer, [SAMPLE_POLICY.priceColumn]: price };
    return header.split(",").map((name, place) => cells[name] ?? rows[0].split(",")[place]);
  });
  const content = [header, ...rejected, ...rows].join("\n");
  const { id } = await importLog(SYSTEM, { productKey: product.key, name: "log.csv", content });
  await drainJobs();
  return {
    productKey: product.key,
    kept: async () =>
      (await db().logRejection.findMany({ where: { logId: id }, orderBy: { row: "asc" } })).map(
        ({ cells }) => cells !== null,
      ),
  };
}

test("a customer's export has their rejected log rows, and none that only mention their id", async () => {
  await importRejected({ odd_one: "free", "717.00": "gratis", "7170.0": "on request", other: "odd_one" });
  const { rejectedLogRows } = JSON.parse((await exportCustomer(SYSTEM, "odd_one")).body);
  expect(rejectedLogRows).toMatchObject([{ row: 2, cells: expect.arrayContaining(["odd_one", "free"]) }]);

  expect(JSON.parse((await exportCustomer(SYSTEM, "717.0")).body).rejectedLogRows).toMatchObject([{ row: 3 }]);
  await eraseCustomer(SYSTEM, "717");
  expect(await tablesHolding("gratis")).not.toContain("log_rejections");
  expect(await tablesHolding("on request")).toContain("log_rejections");
});

test("erasure leaves the rejected rows of a longer id, a held customer and a held product", async () => {
  const { productKey, kept } = await importRejected({
    "client-12": "free",
    "client-123": "free",
    "client-9": "as client-12",
    "client-8": "as client-12",
  });
  const onProduct = await placeHold(SYSTEM, { matter: "Inquiry", productKey });
  await expect(eraseCustomer(SYSTEM, "client-12")).rejects.toThrow("legal hold");
  await releaseHold(SYSTEM, onProduct);
  const onCustomer = await placeHold(SYSTEM, { matter: "Case", customerId: "client-9" });
  await eraseCustomer(SYSTEM, "client-12");
  expect(await kept()).toEqual([false, true, true, false]);
  await releaseHold(SYSTEM, onCustomer);
});

test("a short id is not mistaken for a price, whether it is held or erased", async () => {
  const { kept } = await importRejected({ "client-20": "-5", "client-21": "-6" });
  const hold = await placeHold(SYSTEM, { matter: "Case", customerId: "-5" });
  for (const customerId of ["client-20", "-6"]) await eraseCustomer(SYSTEM, customerId);
  expect(await kept()).toEqual([false, true]);
  await releaseHold(SYSTEM, hold);
});

test("an export verifies although a customer is erased while it is being written", async () => {
  const shop = await approvedDeployment();
  await shop.quote({ customerId: "leaving" });
  const chunks = await writeExport(SYSTEM, { product: shop.key });
  const { value: header } = await chunks.next();
  await eraseCustomer(SYSTEM, "leaving");
  const text = header + (await collect(chunks));
  expect(text).not.toContain("leaving");
  expect(await verifyExport([text], { key: await publicKey() })).toMatchObject({
    failure: null,
    tally: { pricesErased: 1 },
  });
});

test("a hold on the customer, their product or everything stops an erasure until it is released", async () => {
  const [shop, other] = [await approvedDeployment(), await approvedDeployment()];
  await shop.quote({ customerId: "litigant" });
  const unrelated = await placeHold(SYSTEM, { matter: "Unrelated", productKey: other.key });
  for (const covers of [{ customerId: "litigant" }, { productKey: shop.key }, {}]) {
    const id = await placeHold(SYSTEM, { matter: "Case of litigant", ...covers });
    await expect(eraseCustomer(SYSTEM, "litigant")).rejects.toThrow("legal hold");
    await releaseHold(SYSTEM, id);
  }
  expect((await eraseCustomer(SYSTEM, "litigant")).quotes).toBe(1);
  expect(await tablesHolding("litigant")).toEqual([]);
  await releaseHold(SYSTEM, unrelated);
});

test("only auditors see a customer's data, each look is an event, and only admins erase", async () => {
  const [auditor, manager, admin] = [
    await makeUser(["auditor"]),
    await makeUser(["manager"]),
    await makeUser(["admin"]),
  ];
  const quote = await (await approvedDeployment()).quote({ customerId: "private" });
  expect(JSON.stringify(await explainQuote(manager, quote.id))).not.toContain("private");
  expect((await explainQuote(auditor, quote.id)).customer.customerId).toBe("private");
  await explainQuote(auditor, quote.id);
  const { events } = await listGovernance({ timeZone: "UTC", kind: "customer", actor: auditor.id });
  expect(events).toMatchObject([
    { type: "customer.looked-up", subject: `quote:${quote.id}`, actor: { roles: ["auditor"] } },
  ]);

  await expect(lookUp(manager, "private")).rejects.toMatchObject({ kind: "forbidden" });
  await expect(writeExport(manager)).rejects.toMatchObject({ kind: "forbidden" });
  await expect(eraseCustomer(auditor, "private")).rejects.toMatchObject({ kind: "forbidden" });

  const ticket = ticketFor(auditor, "private");
  expect(openTicket(auditor, ticket)).toBe("private");
  expect(() => openTicket(admin, ticket)).toThrow("someone else's");
  expect(() => atTime(Date.now() + DAY_MS, () => openTicket(auditor, ticket))).toThrow("expired");
});

test("retention erases old quotes and logs, and returns for held ones after release", async () => {
  const longAgo = <Result>(work: () => Result) => atTime(Date.now() - 40 * DAY_MS, work);
  const { logId } = await longAgo(() => productWithLog({ rows: 50 }));
  const shop = await longAgo(() => approvedDeployment());
  for (const customerId of ["aged", "customer-3"]) await longAgo(() => shop.quote({ customerId }));
  await shop.quote({ customerId: "recent" });
  await settleDeployment(shop.streamId);
  const hold = await placeHold(SYSTEM, { matter: "Case", customerId: "customer-3" });
  const kept = async () => ({
    customers: (await db().quote.findMany({ where: { streamId: shop.streamId }, orderBy: { seq: "asc" } })).map(
      (row) => row.customerId,
    ),
    erasedRows: (await db().log.findUniqueOrThrow({ where: { id: logId } })).erasedRows,
  });

  await applyRetention();
  expect(await kept()).toEqual({ customers: ["aged", "customer-3", "recent"], erasedRows: 0 });
  await setRetention(SYSTEM, { quoteDays: 30, logDays: 30 });
  await applyRetention();
  expect(await kept()).toEqual({ customers: [null, "customer-3", "recent"], erasedRows: 0 });
  await releaseHold(SYSTEM, hold);
  await applyRetention();
  expect(await kept()).toEqual({ customers: [null, null, "recent"], erasedRows: 50 });
  expect((await verifyInstallation()).failure).toBeNull();
});

test("retention keeps a log whose only trace of a held customer is a rejected row", async () => {
  const { kept } = await atTime(Date.now() - 40 * DAY_MS, () => importRejected({ claimant: "free" }));
  const hold = await placeHold(SYSTEM, { matter: "Case", customerId: "claimant" });
  await setRetention(SYSTEM, { logDays: 30 });
  await applyRetention();
  expect(await kept()).toEqual([true]);
  await releaseHold(SYSTEM, hold);
  await applyRetention();
  expect(await kept()).toEqual([false]);
});
