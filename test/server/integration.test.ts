import { beforeAll, expect, test } from "vitest";
import { atTime, now } from "@/lib/server/clock";
import { sql } from "@/lib/server/db/client";
import { saveRefusals } from "@/lib/server/integration/note-refusal";
import { readIntegration } from "@/lib/server/integration/queries";
import { makeKey } from "../support/accounts";
import { bareDeployment } from "../support/bare-deployment";
import { useApi } from "../support/use-api";
import { useInstallation } from "../support/use-installation";

useInstallation();
const api = useApi();
let key;
beforeAll(async () => {
  key = (await makeKey()).key;
});
const post = (path, body, withKey = key) => api.call(withKey, "POST", `/api/v1/${path}`, body);
const hintsOf = async (deployment) => (await readIntegration(deployment.key)).hints.map(({ title }) => title);
const repeat = (count, work) => Promise.all(Array.from({ length: count }, work));

test("refusals are counted under their product, or under every product when they name none", async () => {
  const [mine, other] = [await bareDeployment(), await bareDeployment()];
  const { id } = await mine.quote();
  await repeat(3, () => post("quotes", mine.request({ customerID: "x" })));
  await post("refunds", { quoteId: id, refundId: "refund", amountMinor: 1 });
  await post(`quotes/${id}/validate`, {});
  await post("outcomes/batch", { outcomes: [{ quoteId: `${id}999`, bought: true }] });
  await post("quotes", mine.request(), "fl_unknown");
  await saveRefusals();

  const kinds = async ({ key }) =>
    (await readIntegration(key)).refusals
      .map((row) => `${row.operationId} ${row.status} ×${row.count} ${row.keyName}`)
      .sort();
  await expect
    .poll(() => kinds(mine))
    .toEqual([
      "createQuote 401 ×1 ",
      "createQuote 422 ×3 Checkout",
      "reportOutcomes 404 ×1 Checkout",
      "reportRefund 409 ×1 Checkout",
      "validateQuote 422 ×1 Checkout",
    ]);
  expect(await kinds(other)).toEqual(["createQuote 401 ×1 "]);
});

test("nothing that was sent about a customer is kept with a refusal", async () => {
  const deployment = await bareDeployment({
    baseline: { kind: "table", feature: "town", prices: [{ level: "north", priceMinor: 3000 }] },
  });
  await post("quotes", deployment.request({ features: { town: 'a "private" town' } }));
  await post("quotes", deployment.request({ features: { "private@example.com": [] } }));
  await post("quotes", deployment.request({ product: "private" }));
  const headers = { authorization: `Bearer ${key}` };
  await fetch(`${api.url}/api/v1/quotes`, { method: "POST", headers, body: '{"customerId": private}' });
  await saveRefusals();

  const stored = async () => JSON.stringify(await sql("SELECT * FROM refused_requests"));
  await expect.poll(stored).toContain("The baseline depends on town");
  expect(await stored()).toContain("not usable JSON");
  expect(await stored()).not.toContain("private");
});

test("a sound integration gets no hint, and its quotes are listed without customers", async () => {
  const deployment = await bareDeployment();
  const quotes = await repeat(30, (_, index) => deployment.quote({ customerId: `private-${index}` }));
  await deployment.outcome(quotes[29].id);
  const integration = await atTime(now() + 120_000, () => readIntegration(deployment.key));
  expect(integration.hints).toEqual([]);
  expect(integration.quotes.slice(0, 2).map(({ outcome }) => outcome)).toEqual(["bought", "silent"]);
  expect(JSON.stringify(integration)).not.toContain("private");
});

test("a missing or mistyped feature is named", async () => {
  const deployment = await bareDeployment();
  await deployment.quote();
  await repeat(2, () => deployment.quote({ features: { Size: 0.5 } }));
  await deployment.quote({ features: { size: "large" } });
  expect(await hintsOf(deployment)).toEqual([
    "features.size is missing in 2 of the last 4 quotes",
    "features.size is not a number in 1 of the last 4 quotes",
  ]);
});

test("wrong units, one shared id, no purchases and no jurisdiction are each noticed", async () => {
  const deployment = await bareDeployment();
  const rule = {
    id: "rule",
    jurisdictions: ["DE"],
    fromMs: 0,
    untilMs: null,
    notice: "A notice",
    forceBaseline: true,
  };
  await deployment.change({ type: "restricted", restrictions: { freezes: [], rules: [rule] } });
  const later = (windows, work) => atTime(now() + windows * 61_000, work);
  for (let visit = 0; visit < 20; visit++) {
    await later(visit, () => deployment.quote({ customerId: "undefined", features: { size: 500 } }));
  }
  expect(await later(21, () => hintsOf(deployment))).toEqual([
    "features.size is unlike anything in the log in 20 of the last 20 quotes",
    "20 recent quotes closed, and no purchase was reported in time",
    "Every recent quote has the same customerId",
    "jurisdiction is missing in 20 of the last 20 quotes",
  ]);
});
