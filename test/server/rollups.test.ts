import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { HOUR_MS } from "@/lib/durations";
import { MAX_PURCHASES } from "@/lib/monitor/lift";
import { seededRandom } from "@/lib/numeric/random";
import { SYSTEM } from "@/lib/server/accounts/actor";
import { atTime } from "@/lib/server/clock";
import { db, sql } from "@/lib/server/db/client";
import { readDeployment } from "@/lib/server/deployments/queries";
import { settleDeployments } from "@/lib/server/deployments/settle-deployment";
import { followStreams } from "@/lib/server/monitoring/follow-streams";
import { readReport } from "@/lib/server/monitoring/read-report";
import { reportRefund } from "@/lib/server/serving/serve";
import { bareDeployment } from "../support/bare-deployment";
import { reportPurchases, settleAndWatch, visit } from "../support/trading";
import { useInstallation } from "../support/use-installation";

useInstallation();

const START_MS = Date.parse("2026-03-02T00:00:00Z");
const features = () => ({ size: 0.5 });
const reportOf = async (streamId, filter = {}, unitCostMinor = null) =>
  readReport((await readDeployment({ streamId }))!, { timeZone: "UTC", ...filter }, unitCostMinor);
const sum = (rows, value) => rows.reduce((total, row) => total + value(row), 0);

test("whenever and however often it is followed, a stream's rollups equal a recount of its quotes", async () => {
  const random = seededRandom("rollups");
  const liftPeriodMs = 20 * HOUR_MS;
  const terms = { holdoutShare: 0.3, liftPeriodMs, windowMs: 0.75 * HOUR_MS };
  const { key, streamId, start } = await atTime(START_MS, () => bareDeployment(terms));
  const [unreported, sold] = [[], []];
  const takeSome = (quotes, share) => quotes.splice(0, Math.ceil(quotes.length * share * random()));
  for (let step = 1; step <= 50; step++) {
    await atTime(START_MS + (step * HOUR_MS) / 2, async () => {
      if (step === 25) await start({ holdoutShare: 0.4 });
      const ids = Array.from({ length: 25 }, () => `customer-${Math.floor(random() ** 3 * 400)}`);
      const buyers = await visit(key, ids, features, () => random() < 0.8);
      // Purchases come at once, later in the window, or after it has settled.
      unreported.splice(random() < 0.5 ? 0 : unreported.length, 0, ...buyers);
      const reported = takeSome(unreported, 1);
      await reportPurchases(reported);
      sold.push(...reported);
      const { id: quoteId } = sold[Math.floor(random() * sold.length)];
      await reportRefund(SYSTEM, { quoteId, refundId: randomUUID(), amountMinor: 150 });
      if (random() < 0.7) await settleDeployments();
      if (random() < 0.5) await Promise.all([followStreams(), followStreams()]);
    });
  }
  await settleAndWatch(START_MS + 100 * HOUR_MS);

  const quotes = await sql("SELECT * FROM quotes WHERE stream_id = $1 ORDER BY seq", [streamId]);
  const sales = quotes.filter(({ outcome }) => outcome !== null);
  expect(new Set(sales.map(({ outcome }) => outcome))).toEqual(new Set(["bought", "late"]));
  const revenueMinor = sum(sales, (quote) => quote.price_minor);
  const report = await reportOf(streamId, {}, 1_000);
  expect(report.total).toMatchObject({
    quotes: quotes.length,
    settled: quotes.length,
    priceMinor: sum(quotes, (quote) => quote.price_minor),
    above: quotes.filter((quote) => quote.price_minor > 3000).length,
    sales: sales.length,
    settledSales: sales.length,
    revenueMinor,
    settledRevenueMinor: revenueMinor,
    refundedMinor: 50 * 150,
  });

  const customers = quotes
    .filter(({ first }) => first)
    .map(({ customer_id, at_ms, arm }) => {
      const own = sales.filter((sale) => sale.customer_id === customer_id && sale.at_ms < at_ms + liftPeriodMs);
      const kept = Math.min(1, MAX_PURCHASES / own.length);
      const gross = kept * sum(own, (sale) => sale.price_minor);
      return { arm, kept, gross, net: gross - kept * sum(own, (sale) => sale.refunded_minor) };
    });
  expect(customers.some(({ kept }) => kept < 1)).toBe(true);
  for (const arm of ["treated", "holdout"]) {
    const own = customers.filter((customer) => customer.arm === arm);
    const rows = await db().liftRollup.findMany({ where: { streamId, arm } });
    expect(sum(rows, (row) => row.customers)).toBe(own.length);
    expect(sum(rows, (row) => row.revenueMinor)).toBeCloseTo(sum(own, ({ gross }) => gross));
    expect(sum(rows, (row) => row.squares)).toBeCloseTo(sum(own, ({ gross }) => gross ** 2));
    expect(sum(rows, (row) => row.netSquares)).toBeCloseTo(sum(own, ({ net }) => net ** 2));
  }
  expect(report.lift!.treatedCustomers + report.lift!.holdoutCustomers).toBe(customers.length);
  expect(await followStreams()).toEqual([]);
});

test("a backlog of many pages is followed to its end", async () => {
  const { key, streamId } = await atTime(START_MS, () =>
    bareDeployment({ holdoutShare: 0.05, liftPeriodMs: 60_000, randomShare: 0 }),
  );
  for (let batch = 0; batch < 7; batch++)
    await atTime(START_MS + batch * 1_000, async () => reportPurchases(await visit(key, 1_000, features, () => true)));
  await settleAndWatch(START_MS + HOUR_MS);
  const { total, lift, backlog } = await reportOf(streamId);
  expect(total).toMatchObject({ quotes: 7_000, sales: 7_000, settledSales: 7_000 });
  expect({ backlog, ...lift }).toMatchObject({ backlog: 0, liftMinor: 0, verdict: "unclear" });
});

test("open quotes and their sales show at once, and lift waits for each customer's period", async () => {
  const terms = { windowMs: 48 * HOUR_MS, liftPeriodMs: 72 * HOUR_MS, holdoutShare: 0.5, randomShare: 0 };
  const { key, streamId } = await atTime(START_MS, () => bareDeployment(terms));
  await atTime(START_MS, async () => reportPurchases((await visit(key, 100, features, () => true)).slice(0, 80)));
  const at = (hours) =>
    settleAndWatch(START_MS + hours * HOUR_MS).then(() => atTime(START_MS + hours * HOUR_MS, () => reportOf(streamId)));
  expect(await at(1)).toMatchObject({ total: { quotes: 100, settled: 0, revenueMinor: 240_000 }, lift: null });
  expect(await at(49)).toMatchObject({ total: { settled: 100 }, lift: null, waitingCustomers: 100 });
  expect(await at(73)).toMatchObject({ lift: { verdict: "unclear" }, waitingCustomers: 0 });
});

test.each([
  ["Pacific/Auckland", "2026-03-04T11:00:00Z"],
  ["Asia/Kathmandu", "2026-03-04T18:15:00Z"],
  ["America/Los_Angeles", "2026-03-05T08:00:00Z"],
])("a day in %s ends at its own midnight", async (timeZone, midnight) => {
  const { streamId, quotes } = await atTime(START_MS, () => bareDeployment());
  await atTime(Date.parse(midnight) - 1_000, () => quotes(2));
  await atTime(Date.parse(midnight) + 1_000, () => quotes(3));
  await followStreams();
  const quotesOn = async (day) => (await reportOf(streamId, { from: day, until: day, timeZone })).total.quotes;
  expect([
    await quotesOn("2026-03-04"),
    await quotesOn("2026-03-05"),
    await quotesOn("2020-01-01"),
    await quotesOn("2090-01-01"),
  ]).toEqual([2, 3, 0, 0]);
});

test("in shadow, the report gives the prices that the learner would have charged", async () => {
  const ladder = { lowestMinor: 3100, highestMinor: 4000, stepMinor: 100 };
  const { streamId, quotes } = await bareDeployment({ ramp: [0, 1], ladder });
  await quotes(20).then(() => followStreams());
  expect(await reportOf(streamId)).toMatchObject({
    total: { above: 0 },
    shadow: { quotes: 20, above: 20 },
    lift: null,
  });
});
