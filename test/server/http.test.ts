import { once } from "node:events";
import { request as httpRequest } from "node:http";
import { json } from "node:stream/consumers";
import { beforeAll, expect, test, vi } from "vitest";
import { MAX_JSON_BYTES } from "@/lib/server/api/read-json";
import { sql } from "@/lib/server/db/client";
import { logger } from "@/lib/server/logger";
import { MAX_BATCH } from "@/lib/server/serving/schemas";
import { makeKey } from "../support/accounts";
import { bareDeployment } from "../support/bare-deployment";
import { useApi } from "../support/use-api";
import { useInstallation } from "../support/use-installation";

const RATE_LIMIT = 500;
useInstallation({ FLOORLINE_RATE_LIMIT: String(RATE_LIMIT) });
const api = useApi();
let key, deployment;
beforeAll(async () => {
  key = (await makeKey()).key;
  deployment = await bareDeployment();
});

const quote = (fields = {}, withKey = key) => api.call(withKey, "POST", "/api/v1/quotes", deployment.request(fields));
const batch = (quotes, withKey = key) => api.call(withKey, "POST", "/api/v1/quotes/batch", { quotes });

async function postRaw(body, path = "/api/v1/quotes") {
  const response = await fetch(api.url + path, { method: "POST", headers: { authorization: `Bearer ${key}` }, body });
  return { status: response.status, headers: response.headers, body: await response.json() };
}

function expectProblem(answer, status, field?) {
  expect(answer.body).toEqual({
    type: "about:blank",
    title: expect.any(String),
    status,
    detail: expect.any(String),
    field,
  });
  expect(answer.status).toBe(status);
  expect(answer.headers.get("content-type")).toBe("application/problem+json");
  expect(answer.headers.get("cache-control")).toBe("no-store");
}

test("a quote is never cached, a retry repeats it, and another body is a 409", async () => {
  const fields = { requestId: "same", customerId: "same" };
  const first = await quote(fields);
  expect([first.status, first.headers.get("cache-control")]).toEqual([200, "no-store"]);
  expect((await quote(fields)).body).toEqual(first.body);
  expectProblem(await quote({ ...fields, features: { size: 0.6 } }), 409, "requestId");
});

test.each([
  [{ customerId: undefined }, "customerId"],
  [{ customerID: "misspelt" }, "customerID"],
  [{ features: { size: [1] } }, "features.size"],
  [{ baselineMinor: 29.99 }, "baselineMinor"],
  [{ jurisdiction: "New York" }, "jurisdiction"],
])("a 422 names the field: %j", async (fields, field) => {
  expectProblem(await quote(fields), 422, field);
  expectProblem(await batch([deployment.request(), deployment.request(fields)]), 422, `quotes.1.${field}`);
});

test("a missing or unknown key is a 401, and a missing scope a 403", async () => {
  for (const answer of [await quote({}, null), await quote({}, "fl_unknown")]) {
    expectProblem(answer, 401);
    expect(answer.headers.get("www-authenticate")).toBe("Bearer");
  }
  const forbidden = await quote({}, (await makeKey(["view"])).key);
  expectProblem(forbidden, 403);
  expect(forbidden.body.detail).toContain("quotes.serve");
});

test("an unknown route, product or quote is a 404, and a wrong method a 405", async () => {
  expectProblem(await api.call(key, "GET", "/api/v1/nothing"), 404);
  expectProblem(await quote({ product: "nothing" }), 404, "product");
  expectProblem(await api.call(key, "GET", "/api/v1/quotes/q_999_1"), 404, "quoteId");
  const wrongMethod = await api.call(key, "DELETE", "/api/v1/quotes");
  expectProblem(wrongMethod, 405);
  expect(wrongMethod.headers.get("allow")).toBe("POST");
});

test("text that is not JSON, or that Postgres cannot store, is a 400", async () => {
  for (const body of ["{", Buffer.from([0x22, 0xff, 0x22]), '{"a":"\\u0000"}', '{"\\ud800":1}']) {
    expectProblem(await postRaw(body), 400);
  }
  expectProblem(await api.call(key, "GET", "/api/v1/quotes/%E0%A4"), 400, "id");
});

test("a monitor may ask for health with HEAD", async () => {
  expect((await fetch(`${api.url}/api/health`, { method: "HEAD" })).status).toBe(200);
});

test("a byte-order mark changes nothing", async () => {
  expect((await postRaw(`\uFEFF${JSON.stringify(deployment.request())}`)).status).toBe(200);
});

test.each(["0", '"\\u0041"'])("nesting 100,000 deep around %s is refused", async (core) => {
  const nested = "[".repeat(100_000) + core + "]".repeat(100_000);
  const body = JSON.stringify(deployment.request({ features: { size: "here" } })).replace('"here"', nested);
  expect([400, 422]).toContain((await postRaw(body)).status);
});

test.each([
  ["declared", { "content-length": 2 ** 30 }, "{"],
  ["undeclared", {}, " ".repeat(MAX_JSON_BYTES + 1)],
])("a large body, %s, gets its 413 before it ends", async (_, headers, start) => {
  const options = { method: "POST", headers: { authorization: `Bearer ${key}`, ...headers } };
  const sending = httpRequest(`${api.url}/api/v1/quotes`, options).on("error", () => {});
  sending.write(start);
  const [response] = await once(sending, "response");
  expect(await json(response)).toMatchObject({ status: 413 });
  expect(response.headers.connection).toBe("close");
  sending.destroy();
});

test("a large batch is a 413 before any item is looked at", async () => {
  const before = (await deployment.counters()).quotes;
  expectProblem(await batch(Array.from({ length: MAX_BATCH + 1 }, () => deployment.request())), 413, "quotes");
  expectProblem(await batch(Array(300_000).fill({})), 413, "quotes");
  expect((await deployment.counters()).quotes).toBe(before);
});

test("past its rate a key gets a 429 with Retry-After, and other keys do not", async () => {
  const busy = (await makeKey()).key;
  const limited = await batch(
    Array.from({ length: RATE_LIMIT + 2 }, () => deployment.request()),
    busy,
  );
  expectProblem(limited, 429);
  expect(limited.headers.get("retry-after")).toBe("1");
  expect((await quote()).status).toBe(200);
});

test("a failed commit is a 503 with Retry-After, and the log has no key or customer", async () => {
  const { symbols } = await import("pino").then((pino) => pino.default);
  const written = vi.spyOn(logger()[symbols.streamSym], "write").mockReturnValue(true);
  // Postgres quotes the row that it refuses.
  await sql("ALTER TABLE quotes ADD CONSTRAINT refuse_one CHECK (customer_id <> 'private-customer')");
  const failed = await quote({ customerId: "private-customer", features: { size: 0.123456 } });
  await postRaw('{"customerId": private-customer}');
  await quote({ customerId: "private-customer" }, "fl_mistyped");
  const log = written.mock.calls.join();
  written.mockRestore();

  expectProblem(failed, 503);
  expect(failed.headers.get("retry-after")).toBe("1");
  expect(log).toContain("23514");
  for (const secret of ["private-customer", "0.123456", key, "fl_mistyped"]) expect(log).not.toContain(secret);
});
