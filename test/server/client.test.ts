import { beforeAll, expect, test } from "vitest";
import { createShop } from "@/examples/shop/shop.js";
import { createClient, FloorlineError } from "@/lib/client";
import { handleApiRequest } from "@/lib/server/api/handle-request";
import { makeKey } from "../support/accounts";
import { bareDeployment } from "../support/bare-deployment";
import { serveLocally } from "../support/local-server";
import { useApi } from "../support/use-api";
import { useInstallation } from "../support/use-installation";

useInstallation();
const api = useApi();
let apiKey;
beforeAll(async () => {
  apiKey = (await makeKey(["quotes.serve"])).key;
});
const connect = (url = api.url) => createClient({ url: `${url}/`, apiKey, timeoutMs: 30_000, onFallback() {} });
const asking = (product, customerId) => ({ product, customerId, features: { size: 0.5 }, fallbackMinor: 2999 });

test("price, validate, purchase, refund and look-up", async () => {
  const floorline = connect();
  const { priceMinor, quote } = await floorline.price(asking((await bareDeployment()).key, "one"));
  const payment = { priceMinor, customerId: "one" };
  expect(await floorline.validate(quote.id, payment)).toMatchObject({ valid: true });
  expect(await floorline.validate(quote.id, { ...payment, priceMinor: 1 })).toMatchObject({ cause: "other-price" });
  expect((await floorline.reportOutcome({ quoteId: quote.id, bought: true })).status).toBe("recorded");
  await expect(floorline.reportOutcome({ quoteId: quote.id, bought: false })).rejects.toMatchObject({ status: 409 });
  await floorline.reportRefund({ quoteId: quote.id, refundId: "refund", amountMinor: 500 });
  expect(await floorline.lookUp(quote.id)).toMatchObject({ outcome: "bought", refundedMinor: 500 });
});

test("a batch falls back item by item", async () => {
  const floorline = connect();
  const { key } = await bareDeployment();
  const [first, unknown, last] = await floorline.prices([asking(key, "a"), asking("unknown", "b"), asking(key, "c")]);
  expect(unknown).toEqual({ priceMinor: 2999, notice: null, quote: null });
  const reports = [first.quote.id, "q_999_1", last.quote.id].map((quoteId) => ({ quoteId, bought: true }));
  const recorded = expect.objectContaining({ status: "recorded" });
  expect(await floorline.reportOutcomes(reports)).toEqual([recorded, expect.any(FloorlineError), recorded]);
});

test("an answer lost after its commit is fetched again, and makes no second quote", async () => {
  const deployment = await bareDeployment();
  let requests = 0;
  const url = await serveLocally((request, response) => {
    if (requests++ === 0) response.end = () => response.destroy();
    handleApiRequest(request, response);
  });
  expect((await connect(url).price(asking(deployment.key, "one"))).quote).not.toBeNull();
  expect([requests, (await deployment.counters()).quotes]).toEqual([2, 1]);
});

async function visitShop(floorline, product) {
  const url = await serveLocally(
    createShop(floorline, { product, features: { size: 0.5 }, ownPriceMinor: 2999, currency: "USD" }),
  );
  const first = await fetch(url);
  const headers = { cookie: first.headers.get("set-cookie").split(";")[0] };
  const press = async (action) => (await fetch(url + action, { method: "POST", headers })).text();
  return { page: await first.text(), press, buy: (page) => press(/action="(\/buy[^"]+)/.exec(page)[1]) };
}

test("the example shop shows the notice as text, and reports a purchase once", async () => {
  const deployment = await bareDeployment({
    features: [{ name: "size", type: "number", class: "personal", justification: "" }],
    baseline: {
      kind: "linear",
      interceptMinor: 3000,
      slopes: [{ feature: "size", slopeMinor: 0 }],
      highestMinor: 3000,
    },
    ramp: [0],
  });
  const rule = { id: "rule", jurisdictions: ["US-NY"], fromMs: 0, untilMs: null, forceBaseline: false };
  const restrictions = { freezes: [], rules: [{ ...rule, notice: "Set by an <algorithm>" }] };
  await deployment.change({ type: "restricted", restrictions });
  const floorline = connect();
  const { page, buy } = await visitShop(floorline, deployment.key);
  expect(page).toContain('<p role="note">Set by an &#60;algorithm&#62;</p>');
  expect(await buy(page)).toContain("Thank you");
  expect(await buy(page)).toContain("out of date");
  expect(await floorline.lookUp(/q_\d+_\d+/.exec(page)[0])).toMatchObject({ outcome: "bought" });
});

test("the example shop sells at its own price while Floorline is down", async () => {
  const down = await serveLocally((_, response) => response.destroy());
  const { page, buy } = await visitShop(connect(down), "plan");
  expect(page).toContain("$29.99");
  expect(await buy(page)).toContain("<strong>$29.99</strong>");
});
