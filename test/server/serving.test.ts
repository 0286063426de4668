import { describe, expect, test } from "vitest";
import { DAY_MS } from "@/lib/durations";
import { canonicalJson, sha256Hex } from "@/lib/ledger/canonical";
import { drawsUnder, earlierKey } from "@/lib/ledger/draws";
import { SYSTEM } from "@/lib/server/accounts/actor";
import { atTime, nowDate } from "@/lib/server/clock";
import { db, sql } from "@/lib/server/db/client";
import { revealFinishedPeriods } from "@/lib/server/deployments/reveal-finished-periods";
import { settleDeployment } from "@/lib/server/deployments/settle-deployment";
import { voidFrozenQuotes } from "@/lib/server/deployments/void-frozen-quotes";
import { MAX_QUEUED } from "@/lib/server/serving/queue";
import { lookUpQuote, reportOutcomes, reportRefund, serveQuotes, validateQuote } from "@/lib/server/serving/serve";
import { bareDeployment } from "../support/bare-deployment";
import { useInstallation } from "../support/use-installation";

useInstallation({ FLOORLINE_LOG_LEVEL: "silent" });

const later = (work, afterMs = 61_000) => atTime(Date.now() + afterMs, work);
const conflict = { kind: "conflict" };
const eventsOf = async (streamId) =>
  (await db().event.findMany({ where: { streamId }, orderBy: { seq: "asc" } })).map((row) => JSON.parse(row.body));
const capAt = (priceMinor) => ({
  type: "restricted",
  actor: "system",
  restrictions: { rules: [], freezes: [{ id: "f", kind: "cap", priceMinor, fromMs: 0, untilMs: null }] },
});

describe("quotes", () => {
  test("a refresh, a second tab and two requests at once give one quote", async () => {
    const shop = await bareDeployment();
    const together = await Promise.all([1, 2, 3].map(() => shop.quote({ customerId: "a" })));
    const after = await shop.quote({ customerId: "a", features: { size: -1 } });
    for (const quote of together) expect(quote).toEqual(after);
    expect((await shop.counters()).quotes).toBe(1);
  });

  test("a retry gets the stored answer even after the window, and another body is refused", async () => {
    const shop = await bareDeployment();
    for (const requestId of ["first", "repeat"]) await shop.quote({ requestId, customerId: "a" });
    const stored = await shop.quote({ requestId: "first", customerId: "a" });
    for (const requestId of ["first", "repeat"]) {
      expect(await later(() => shop.quote({ requestId, customerId: "a" }))).toEqual(stored);
      for (const other of [{ customerId: "b" }, { features: { size: 0 } }, { optOut: true }, { jurisdiction: "DE" }]) {
        await expect(shop.quote({ requestId, customerId: "a", ...other })).rejects.toMatchObject({
          ...conflict,
          field: "requestId",
        });
      }
    }
  });

  test("a customer who returns after the window is a later offer", async () => {
    const shop = await bareDeployment();
    await shop.quote({ customerId: "a" });
    await later(() => shop.quote({ customerId: "a" }));
    expect((await shop.counters()).promises).toMatchObject([{ first: { quotes: 1 }, later: { quotes: 1 } }]);
  });

  test("an open quote outlives a relaunch", async () => {
    const shop = await bareDeployment();
    const quote = await shop.quote({ customerId: "a" });
    await shop.start({ beta: 0.1 });
    expect(await shop.quote({ customerId: "a" })).toEqual(quote);
  });

  test("the trail holds canonical text and a commitment, never the customer", async () => {
    const shop = await bareDeployment();
    const customerId = `O'Neil "\\ {,} é 😀`;
    await shop.quote({ customerId, features: { size: 0.25, unused: "secret" } });
    const row = await db().quote.findFirstOrThrow({ where: { streamId: shop.streamId, customerId } });
    expect(JSON.parse(row.subject).features).toEqual({ size: 0.25 });
    const events = await db().event.findMany({ where: { streamId: shop.streamId }, orderBy: { seq: "asc" } });
    for (const { body } of events) expect(body).toBe(canonicalJson(JSON.parse(body)));
    expect(events.at(-1).body).toContain(sha256Hex(row.subject));
    expect(events.at(-1).body).not.toContain("Neil");
  });

  test("one bad request in a batch leaves the others served", async () => {
    const shop = await bareDeployment({ baseline: { kind: "column", highestMinor: 3000 } });
    const fields = [
      { baselineMinor: 2900 },
      {},
      { baselineMinor: 3001 },
      { product: "none" },
      { baselineMinor: 10, features: {} },
    ];
    expect(await serveQuotes(SYSTEM, fields.map(shop.request))).toMatchObject([
      { reason: "random" },
      { field: "baselineMinor" },
      { field: "baselineMinor" },
      { kind: "not-found" },
      { reason: "unusable-context", priceMinor: 10 },
    ]);
  });

  test.each([
    ["JPY", 3000],
    ["KWD", 3],
    ["USD", 30],
  ])("%s has its own minor unit", async (currency, price) => {
    const shop = await bareDeployment({ currency, randomShare: 0 });
    expect(await shop.quote()).toMatchObject({ currency, priceMinor: 3000, price });
  });

  test("a stop takes effect from the next quote, and a retired product serves none", async () => {
    const shop = await bareDeployment();
    await shop.change({ type: "stopped", actor: "system", cause: "Test" });
    expect(await shop.quote()).toMatchObject({ reason: "stopped", priceMinor: 3000 });
    await shop.change({ type: "retired", actor: "system", cause: "Test" });
    await expect(shop.quote()).rejects.toMatchObject(conflict);
  });

  test("a price that was not recorded is not served, and leaves nothing behind", async () => {
    const shop = await bareDeployment();
    await sql("ALTER TABLE quotes ADD CONSTRAINT failing CHECK (customer_id <> 'unlucky') NOT VALID");
    await expect(shop.quote({ customerId: "unlucky" })).rejects.toMatchObject({ kind: "unavailable" });
    await sql("ALTER TABLE quotes DROP CONSTRAINT failing");
    expect((await shop.quote({ customerId: "unlucky" })).id).toBe(`q_${shop.streamId}_3`);
  });

  test("requests far apart in one batch see each other, although all were looked up before any was applied", async () => {
    const shop = await bareDeployment();
    const [stored, fresh] = [shop.request(), shop.request()];
    const before = await shop.quote(stored);
    const between = () => Array.from({ length: 450 }, () => shop.request());
    const again = (request, fields = {}) => shop.request({ customerId: request.customerId, ...fields });
    const quotes = await serveQuotes(SYSTEM, [
      fresh,
      again(stored, { optOut: true }),
      ...between(),
      fresh,
      again(stored),
      again(fresh),
      shop.request({ requestId: fresh.requestId }),
    ]);
    expect(quotes[1]).toMatchObject({ reason: "opt-out", id: expect.not.stringMatching(`^${before.id}$`) });
    expect(quotes.slice(-4)).toMatchObject([quotes[0], quotes[1], quotes[0], conflict]);

    const sales = [...quotes.slice(0, 450), quotes[0]].map(({ id }) => ({ quoteId: id, bought: true }));
    const statuses = (await reportOutcomes(SYSTEM, sales)).map(({ status }) => status);
    expect(statuses).toEqual([...Array(450).fill("recorded"), "duplicate"]);
  });

  test("overload is refused at once", async () => {
    const shop = await bareDeployment();
    await expect(shop.quotes(MAX_QUEUED + 1)).rejects.toMatchObject({ kind: "unavailable" });
  });
});

describe("outcomes", () => {
  test("an outcome twice counts once, and its opposite is a conflict", async () => {
    const shop = await bareDeployment();
    const { id, priceMinor } = await shop.quote();
    const replies = await Promise.all([shop.outcome(id), shop.outcome(id, true, { orderId: "o1" })]);
    expect(replies.map((reply) => reply.status)).toEqual(["recorded", "duplicate"]);
    await expect(shop.outcome(id, true, { customerId: "other" })).rejects.toMatchObject(conflict);
    await expect(shop.outcome(id, false)).rejects.toMatchObject(conflict);
    await expect(shop.outcome(id, true, { orderId: "o2" })).rejects.toMatchObject(conflict);
    expect((await shop.counters()).promises[0].first.openSalesMinor).toBe(priceMinor);
    await expect(shop.outcome(`q_${shop.streamId}_0`)).rejects.toMatchObject({ kind: "not-found" });
  });

  test("closed windows settle, a late purchase credits the budget, and a refund does not touch it", async () => {
    const shop = await bareDeployment();
    const [sold, late] = await shop.quotes(2_500);
    await shop.outcome(sold.id);
    expect(await settleDeployment(shop.streamId)).toBe(0);
    expect(await later(() => settleDeployment(shop.streamId))).toBe(2_500);
    expect((await shop.outcome(late.id)).status).toBe("late");

    const refund = { quoteId: sold.id, refundId: "r", amountMinor: 500 };
    expect([(await reportRefund(SYSTEM, refund)).status, (await reportRefund(SYSTEM, refund)).status]).toEqual([
      "recorded",
      "duplicate",
    ]);
    await expect(reportRefund(SYSTEM, { ...refund, amountMinor: 1 })).rejects.toMatchObject(conflict);
    await expect(
      reportRefund(SYSTEM, { ...refund, refundId: "s", amountMinor: sold.priceMinor }),
    ).rejects.toMatchObject(conflict);
    expect(await lookUpQuote(SYSTEM, sold.id)).toMatchObject({
      status: "closed",
      outcome: "bought",
      refundedMinor: 500,
    });
    expect((await shop.counters()).promises[0].first).toMatchObject({
      settled: 2_500,
      openAdmitted: 0,
      settledRevenueMinor: sold.priceMinor + late.priceMinor,
    });
  });

  test("validation names why a quote cannot be charged", async () => {
    const shop = await bareDeployment();
    const { id, priceMinor } = await shop.quote({ customerId: "a" });
    const cause = async (fields = {}) =>
      (await validateQuote(SYSTEM, id, { priceMinor, customerId: "a", ...fields })).cause;
    expect([
      await cause(),
      await cause({ priceMinor: 1 }),
      await cause({ customerId: "b" }),
      await later(cause),
    ]).toEqual([null, "other-price", "other-customer", "expired"]);
    await shop.outcome(id);
    expect(await cause()).toBe("already-bought");
  });
});

describe("voiding", () => {
  test("a freeze replaces the open quotes above its cap, and only those", async () => {
    const shop = await bareDeployment();
    const requests = Array.from({ length: 60 }, () => shop.request());
    const before = await serveQuotes(SYSTEM, requests);
    const sold = before.find((quote) => quote.priceMinor > 3200);
    await shop.outcome(sold.id);
    await shop.change(capAt(3200));
    await voidFrozenQuotes();

    const capped = before.filter((quote) => quote.priceMinor > 3200 && quote !== sold);
    expect((await eventsOf(shop.streamId)).filter((event) => event.type === "voided")).toHaveLength(capped.length);
    const after = await serveQuotes(SYSTEM, requests);
    before.forEach((quote, index) =>
      expect(after[index]).toMatchObject(capped.includes(quote) ? { reason: "frozen", priceMinor: 3000 } : quote),
    );
    const { replacement, status } = await lookUpQuote(SYSTEM, capped[0].id);
    expect(status).toBe("voided");

    await shop.outcome(replacement.id);
    await later(() => settleDeployment(shop.streamId));
    expect((await shop.counters()).promises[0].first).toMatchObject({
      settled: 60,
      openSalesMinor: 0,
      settledRevenueMinor: sold.priceMinor + 3000,
    });
  });

  test("a freeze below the baseline does not flatter the budget by dropping the unsold", async () => {
    const shop = await bareDeployment({ ramp: [0] });
    const [sold, capped] = await shop.quotes(10);
    await shop.outcome(sold.id);
    await shop.change(capAt(2500));
    await voidFrozenQuotes();
    await shop.outcome((await lookUpQuote(SYSTEM, capped.id)).replacement.id);
    expect((await shop.counters()).promises[0].first.openSalesMinor).toBe(0);
    await later(() => settleDeployment(shop.streamId));
    expect((await shop.counters()).promises[0].first).toMatchObject({ settled: 10, settledRevenueMinor: 5500 });
  });

  test("a rule that forces the baseline voids an open quote at payment", async () => {
    const shop = await bareDeployment();
    const { id, priceMinor } = await shop.quote({ customerId: "local", jurisdiction: "US-NY" });
    const rules = [{ id: "r", jurisdictions: ["US"], fromMs: 0, untilMs: null, notice: "", forceBaseline: true }];
    await shop.change({ type: "restricted", actor: "system", restrictions: { rules, freezes: [] } });
    expect((await validateQuote(SYSTEM, id, { priceMinor, customerId: "local" })).cause).toBe("voided");
  });

  test("opting out replaces an open price with the baseline", async () => {
    const shop = await bareDeployment();
    await shop.quote({ customerId: "leaver" });
    await db().optOut.create({ data: { customerId: "leaver", createdAt: nowDate() } });
    expect(await shop.quote({ customerId: "leaver" })).toMatchObject({ reason: "opt-out", priceMinor: 3000 });

    const { id } = await shop.quote({ customerId: "looked-up" });
    await db().optOut.create({ data: { customerId: "looked-up", createdAt: nowDate() } });
    expect(await lookUpQuote(SYSTEM, id)).toMatchObject({ status: "voided", replacement: { reason: "opt-out" } });
  });
});

test("a finished day's key is revealed, and gives its draws and the approved commitment", async () => {
  const shop = await bareDeployment();
  await shop.quote();
  await revealFinishedPeriods();
  expect((await shop.counters()).revealedPeriod).toBe(-1);
  await later(revealFinishedPeriods, DAY_MS);
  const [started, , , quote, revealed] = await eventsOf(shop.streamId);
  expect(earlierKey(revealed.key, revealed.period, -1)).toBe(started.terms.drawCommitment);
  expect(drawsUnder(revealed.key, shop.streamId)(quote.number)).toBe(quote.draw);
});
