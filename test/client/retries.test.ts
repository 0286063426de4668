import { json } from "node:stream/consumers";
import { expect, test } from "vitest";
import { createClient } from "@/lib/client";
import { HOUR_MS } from "@/lib/durations";
import { serveLocally } from "../support/local-server";

const request = { product: "plan", customerId: "customer", fallbackMinor: 3000 };
const OWN_PRICE = { priceMinor: 3000, notice: null, quote: null };
const quoted = (response) => response.end(JSON.stringify({ id: "q_1_1", priceMinor: 3200, notice: "A notice" }));
const refuse =
  (status, headers = {}) =>
  (response) =>
    response.writeHead(status, headers).end(JSON.stringify({ detail: "No", field: "product" }));
const hangUp = (response) => response.destroy();
const stall = () => {};

/** A stand-in for Floorline that answers each request with the next of `answers`. */
async function scripted(answers, options = {}) {
  const received = [];
  const fallbacks = [];
  const url = await serveLocally(async (incoming, response) => {
    const answer = answers[Math.min(received.length, answers.length - 1)];
    const seen = { atMs: Date.now(), body: await json(incoming) };
    received.push(seen);
    answer(response, seen.body);
  });
  const onFallback = (error) => fallbacks.push(error);
  const client = createClient({ url, apiKey: "fl_key", timeoutMs: 30_000, onFallback, ...options });
  return { client, received, fallbacks };
}

test.each([
  ["a 503", refuse(503)],
  ["a 429", refuse(429)],
  ["a cut connection", hangUp],
  ["a proxy's error page", (response) => response.writeHead(502).end("<h1>Bad gateway</h1>")],
  ["half an answer", (response) => response.end('{"id":')],
])("after %s it sends the same body again", async (_, failure) => {
  const { client, received } = await scripted([failure, quoted]);
  expect(await client.price(request)).toMatchObject({ priceMinor: 3200, notice: "A notice", quote: { id: "q_1_1" } });
  expect(received[0].body).toEqual({ product: "plan", customerId: "customer", requestId: expect.any(String) });
  expect(received[1].body).toEqual(received[0].body);
});

test("a stalled first attempt leaves time for a second", async () => {
  const { client } = await scripted([stall, quoted], { timeoutMs: 4_000 });
  expect((await client.price(request)).priceMinor).toBe(3200);
});

test("it does not come back before Retry-After", async () => {
  const { client, received } = await scripted([refuse(503, { "retry-after": "1" }), quoted]);
  await client.price(request);
  expect(received[1].atMs - received[0].atMs).toBeGreaterThanOrEqual(1_000);
});

test.each(["3600", new Date(Date.now() + HOUR_MS).toUTCString()])(
  "a Retry-After beyond the timeout gives the shop's price without waiting (%#)",
  async (retryAfter) => {
    const { client, received } = await scripted([refuse(429, { "retry-after": retryAfter })]);
    expect(await client.price(request)).toEqual(OWN_PRICE);
    expect(received).toHaveLength(1);
  },
);

test("it stops after three attempts", async () => {
  const { client, received, fallbacks } = await scripted([refuse(503)]);
  expect(await client.price(request)).toEqual(OWN_PRICE);
  expect(received).toHaveLength(3);
  expect(fallbacks).toMatchObject([{ status: 503 }]);
});

test("a server that never answers gives the shop's price", async () => {
  const { client, fallbacks } = await scripted([stall], { timeoutMs: 200 });
  expect(await client.price(request)).toEqual(OWN_PRICE);
  expect(fallbacks).toMatchObject([{ status: null, message: expect.stringContaining("within 200 ms") }]);
});

test.each([307, 401, 409, 422])("a %i is not repeated", async (status) => {
  const { client, received } = await scripted([refuse(status, { location: "/elsewhere" })]);
  await expect(client.quote(request)).rejects.toMatchObject({ status, field: "product", message: "No" });
  expect(received).toHaveLength(1);
});

test("a long list is split, and a failure costs only what it must", async () => {
  const answerAll = (response, { quotes }) =>
    response.end(JSON.stringify({ results: quotes.map(({ customerId }) => ({ priceMinor: Number(customerId) })) }));
  const { client, received, fallbacks } = await scripted([refuse(422), answerAll, refuse(401)]);
  const requests = Array.from({ length: 1_100 }, (_, index) => ({ ...request, customerId: String(index) }));
  const prices = (await client.prices(requests)).map(({ priceMinor }) => priceMinor);
  expect(prices).toEqual(requests.map((_, index) => (index >= 250 && index < 500 ? index : 3000)));
  expect(received).toHaveLength(3);
  expect(fallbacks.map(({ status }) => status)).toEqual([422, 401]);
});

test("another service's 200, or a request that is not JSON, gives the shop's price", async () => {
  const { client, fallbacks } = await scripted([(response) => response.end('{"status":"ok"}')]);
  expect(await client.price(request)).toEqual(OWN_PRICE);
  expect(await client.prices([request])).toEqual([OWN_PRICE]);
  expect(await client.price({ ...request, features: { size: 1n } })).toEqual(OWN_PRICE);
  expect(fallbacks.at(-1).message).toContain("BigInt");
});

test("a missing setting fails at once, not as fallback prices", () => {
  expect(() => createClient({ url: "http://localhost", apiKey: undefined })).toThrow(/apiKey/);
  expect(() => createClient({ url: undefined, apiKey: "fl_key" })).toThrow(/url/);
});
