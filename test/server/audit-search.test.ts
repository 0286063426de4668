import Papa from "papaparse";
import { beforeAll, expect, test } from "vitest";
import { SYSTEM } from "@/lib/server/accounts/actor";
import { listEpisodes } from "@/lib/server/audit/forced-episodes";
import { listGovernance } from "@/lib/server/audit/governance-trail";
import { rangesFor } from "@/lib/server/audit/quote-filters";
import { reportFor } from "@/lib/server/audit/request-report";
import { searchQuotes } from "@/lib/server/audit/search-quotes";
import { atTime } from "@/lib/server/clock";
import { sql } from "@/lib/server/db/client";
import { settleDeployment } from "@/lib/server/deployments/settle-deployment";
import { drainJobs } from "@/lib/server/jobs/run-job";
import { serveQuotes } from "@/lib/server/serving/serve";
import { makeKey } from "../support/accounts";
import { approvedDeployment, tamper } from "../support/audit";
import { useApi } from "../support/use-api";
import { bareDeployment } from "../support/bare-deployment";
import { useInstallation } from "../support/use-installation";

useInstallation();
const api = useApi();
const UTC = { timeZone: "UTC" };
const at = <Result>(time: string, work: () => Result) => atTime(Date.parse(time), work);
const idsOf = (quotes) => quotes.map(({ id }) => id);
let key;
beforeAll(async () => void ({ key } = await makeKey()));

test("days are the viewer's, and the last is included", async () => {
  const shop = await at("2026-03-01T00:00Z", () => approvedDeployment());
  const before = await at("2026-03-10T23:59:59Z", () => shop.quote());
  const after = await at("2026-03-11T00:00:01Z", () => shop.quote());
  const on = async (day, timeZone) =>
    idsOf((await searchQuotes({ product: shop.key, from: day, until: day, timeZone })).quotes);
  expect([await on("2026-03-10", "UTC"), await on("2026-03-11", "UTC")]).toEqual([[before.id], [after.id]]);
  expect([await on("2026-03-10", "Pacific/Auckland"), await on("2026-03-11", "Pacific/Auckland")]).toEqual([
    [],
    [after.id, before.id],
  ]);
  expect([await on("2026-03-10", "America/Los_Angeles"), await on("2026-03-11", "America/Los_Angeles")]).toEqual([
    [after.id, before.id],
    [],
  ]);
});

test("a time of day ends the last day early", async () => {
  const shop = await at("2026-03-20T00:00Z", () => approvedDeployment());
  const inTime = await at("2026-03-20T21:30:59Z", () => shop.quote());
  await at("2026-03-20T21:31:00Z", () => shop.quote());
  const filters = { product: shop.key, untilTime: "14:30", timeZone: "America/Los_Angeles" };
  expect(idsOf((await searchQuotes({ ...filters, until: "2026-03-20" })).quotes)).toEqual([inTime.id]);
  await expect(searchQuotes(filters)).rejects.toThrow("last day");
});

test("pages over several products give each match once, newest first, however little one search may read", async () => {
  const shops = await at("2026-04-01T00:00Z", async () => [await approvedDeployment(), await approvedDeployment()]);
  const all = [];
  for (let minute = 10; minute < 40; minute++) {
    all.push(...(await at(`2026-04-02T00:${minute}Z`, () => shops[minute % 3 === 0 ? 0 : 1].quotes(4))));
  }
  const filters = { ...UTC, from: "2026-04-02", until: "2026-04-02", lowest: 25, highest: 31 };
  const wanted = idsOf(all.filter(({ price }) => price >= 25 && price <= 31)).reverse();
  for (const [limit, stepEvents, forMs = 0] of [
    [7, 10_000],
    [7, 12],
    [1, 2],
    [100, 30],
    [7, 2, 60_000],
  ]) {
    const found = [];
    for (let after; after !== null;) {
      const page = await searchQuotes(filters, { after, limit, stepEvents, forMs });
      found.push(...page.quotes);
      after = page.next;
    }
    expect(idsOf(found)).toEqual(wanted);
  }
});

test("a CSV keeps a formula as text, and its export is an event", async () => {
  const shop = await approvedDeployment();
  const quote = await shop.quote({ customerId: '=HYPERLINK("x"),1' });
  await shop.outcome(quote.id, true, { orderId: "@order" });
  const { body } = await api.call(key, "GET", `/api/v1/audit/quotes.csv?product=${shop.key}`);
  expect(Papa.parse(body, { header: true, skipEmptyLines: true }).data).toMatchObject([
    {
      quote: quote.id,
      price: String(quote.price),
      customer: `'=HYPERLINK("x"),1`,
      order: "'@order",
      outcome: "bought",
    },
  ]);
  expect((await listGovernance({ ...UTC, kind: "list" })).events).toMatchObject([{ data: { product: shop.key } }]);
  expect((await api.call(key, "GET", "/api/v1/audit/governance.csv?kind=launch.approved")).body).toContain(
    "approver,approver,approver",
  );
  expect((await api.call(key, "GET", "/api/v1/audit/quotes.csv?from=2026-02-02&until=2026-02-01")).status).toBe(422);
  expect((await api.call(key, "GET", "/api/v1/audit/quotes.csv?product=absent")).status).toBe(404);
});

test("the feed gives every event once, and then the new ones", async () => {
  const seen = new Set();
  let page = { next: "", more: true, events: [] };
  const read = async () =>
    (page = (await api.call(key, "GET", `/api/v1/audit/events?limit=37&after=${page.next}`)).body);
  let total = 0;
  while (page.more)
    for (const { stream, seq } of (await read()).events) total += Number(Boolean(seen.add(`${stream}.${seq}`)));
  const [{ count }] = await sql("SELECT count(*) FROM events");
  expect([seen.size, total]).toEqual([count, count]);
  await approvedDeployment();
  expect((await read()).events).toHaveLength(6);
});

test("forced plays fall into episodes, each with its cause", async () => {
  const episodesOf = async (shop) => (await listEpisodes((await rangesFor({ ...UTC, product: shop.key }))[0])).episodes;
  const starved = await approvedDeployment({ allowanceMinor: 1_000 });
  await starved.quotes(3);
  expect(await episodesOf(starved)).toMatchObject([{ quotes: 3, cause: "allowance" }]);

  const shop = await at("2026-05-01T00:00Z", () => approvedDeployment({ allowanceMinor: 100_000 }));
  const rush = await at("2026-05-01T01:00Z", () => shop.quotes(40));
  await at("2026-05-01T02:00Z", () => settleDeployment(shop.streamId));
  await at("2026-05-01T03:00Z", () => shop.quotes(2));
  await at("2026-05-01T03:10Z", () => shop.quotes(2));
  for (const { id } of rush) await shop.outcome(id);
  const forced = rush.filter(({ reason }) => reason === "forced");
  expect(await episodesOf(shop)).toMatchObject([
    { quotes: 4, cause: "low-revenue", untilMs: Date.parse("2026-05-01T03:10Z") },
    { quotes: forced.length, cause: "open-quotes", firstQuoteId: forced[0].id },
  ]);
});

test("a report agrees with the quotes served, and shows prices and draws that are not as declared", async () => {
  const shop = await at("2026-06-01T00:00Z", () => approvedDeployment({ randomShare: 0.5 }));
  const early = await at("2026-06-01T12:00Z", () => shop.quotes(1_000));
  const small = Array.from({ length: 30 }, () => shop.request({ features: { size: -0.9 } }));
  const late = await at("2026-07-15T12:00Z", () => serveQuotes(SYSTEM, small));
  const [dear, cheap] = [late.filter(({ price }) => price > 30), late.filter(({ price }) => price < 30)];
  for (const { id } of [...dear, ...cheap]) await shop.outcome(id);
  const report = async (query = {}) => (await reportFor({ ...UTC, product: shop.key, ...query })).report;

  const { reasons, draws, segments, offLadder } = await report();
  const random = reasons.find(({ reason }) => reason === "random");
  expect(random).toMatchObject({
    salesAbove: dear.length,
    aboveMinor: dear.reduce((sum, { priceMinor }) => sum + priceMinor - 3_000, 0),
  });
  expect(draws).toMatchObject([
    { expectedDraws: 515, draws: [...early, ...late].filter(({ reason }) => reason === "random").length },
  ]);
  expect(draws[0].pValue).toBeGreaterThan(1e-6);
  expect(segments).toHaveLength(2);
  expect(segments.find(({ level }) => level === "below -0.333")).toMatchObject({
    feature: "size",
    quotes: 30,
    meanPriceMinor: late.reduce((sum, { priceMinor }) => sum + priceMinor, 0) / 30,
  });
  expect(offLadder).toEqual([]);

  const lowest = async (before) => (await report({ before })).lowest?.priceMinor;
  expect([await lowest("2026-06-01"), await lowest("2026-07-01"), await lowest("2026-07-02")]).toEqual([
    undefined,
    2_000,
    undefined,
  ]);

  await tamper(
    "UPDATE quotes SET price_minor = price_minor + 2100 WHERE stream_id = $1 AND price_minor < 2500",
    shop.streamId,
  );
  const rigged = await report();
  expect(rigged.draws[0].verdict).toBe("unlikely");
  expect(rigged.offLadder[0].priceMinor).toBeGreaterThan(4_000);
});

test("segments read each input as the engine does, however it was spelt", async () => {
  const features = [
    { name: "size", type: "number", low: 0, high: 9, blanks: true },
    { name: "member", type: "boolean", blanks: true },
    { name: "tier", type: "category", levels: ["1", "gold"], blanks: true },
  ];
  const shop = await bareDeployment({
    encoder: { version: 1, features },
    features: features.map(({ name, type }) => ({ name, type, class: "market", justification: "" })),
    ramp: [1],
    holdoutShare: 0.99,
  });
  const spellings = [
    { size: 1, member: true, tier: "Gold " },
    { size: "2.5", member: "Yes", tier: "gold" },
    { size: "6", member: 0, tier: "1.0" },
    { size: "n/a", member: "no", tier: "new" },
  ];
  await serveQuotes(
    SYSTEM,
    spellings.flatMap((features) => Array.from({ length: 10 }, () => shop.request({ features }))),
  );
  const { segments } = (await reportFor({ ...UTC, product: shop.key })).report;
  expect(segments.map(({ feature, level, quotes }) => `${feature} ${level}: ${quotes}`).sort()).toEqual([
    "member false: 20",
    "member true: 20",
    "size 6 or more: 10",
    "size below 3: 20",
    "size blank: 10",
    "tier 1: 10",
    "tier gold: 20",
    "tier other: 10",
  ]);
});

test("a large report is made by a job", async () => {
  const shop = await approvedDeployment();
  for (let round = 0; round < 5; round++) await shop.quotes(900);
  const query = { ...UTC, product: shop.key };
  expect(await reportFor(query)).toEqual(await reportFor(query));
  await drainJobs();
  expect((await reportFor(query)).report.reasons).toMatchObject([{ reason: "random", quotes: 4_500 }]);
});
