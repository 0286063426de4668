import { beforeAll, expect, test, vi } from "vitest";
import { sampleCsv, SAMPLE_POLICY } from "@/lib/logs/sample-log";
import { seededRandom } from "@/lib/numeric/random";
import { problemSchema } from "@/lib/server/api/problem";
import { OPERATIONS } from "@/lib/server/api/registry";
import { db } from "@/lib/server/db/client";
import { drainJobs } from "@/lib/server/jobs/run-job";
import { logger } from "@/lib/server/logger";
import { describeApi } from "@/lib/server/openapi/document";
import { serveQuotes, reportOutcomes } from "@/lib/server/serving/serve";
import { config } from "@/lib/server/config";
import { can } from "@/lib/server/accounts/actor";
import { makeCookie, makeKey, makeUser } from "../support/accounts";
import { requestedLaunch, runningLaunch } from "../support/launches";
import { schemaValues } from "../support/schema-values";
import { useApi } from "../support/use-api";
import { useInstallation } from "../support/use-installation";

/** For a longer search, raise FUZZ_RUNS and change FUZZ_SEED. */
const RUNS = Number(process.env.FUZZ_RUNS ?? 12);
const SEED = process.env.FUZZ_SEED ?? "api";
const HANG_MS = 60_000;

useInstallation({ FLOORLINE_LOG_LEVEL: "debug" });
const api = useApi();
const document = describeApi(OPERATIONS, "http://localhost");
const CSV = sampleCsv(200);
let known, key, cookie;

beforeAll(async () => {
  [key, cookie] = [await makeKey(), await makeCookie(await makeUser())];
  const { product, logId, certificate, launch, streamId } = await runningLaunch();
  const waiting = await requestedLaunch({ certified: { product, certificate } });
  const customers = ["customer-1", "customer-2", "customer-3"];
  const features = { region: "west", basket: 40, member: true };
  const asked = customers.map((customerId) => ({ requestId: customerId, customerId, product: product.key, features }));
  const quoteIds = (await serveQuotes(key, asked)).map(({ id }) => id);
  await reportOutcomes(key, [{ quoteId: quoteIds[0], bought: true }]);
  const products = [product.key];
  // A path's parameter goes by the segment before it.
  known = {
    ...{ product: products, productKey: products, "/products": products, "/deployments": products },
    ...{ logId: [logId], "/logs": [logId], certificateId: [certificate.id], "/certificates": [certificate.id] },
    ...{ quoteId: quoteIds, "/quotes": quoteIds, stream: [0, streamId], "/streams": [0, streamId] },
    "/launches": [launch.id, waiting.launch.id],
    "/jobs": (await db().job.findMany()).map(({ id }) => id),
    gateId: launch.gates.map(({ id }) => id),
    customerId: customers,
    ...{ seq: [0, 3, 1e6], size: [1, 3, 1e6], limit: [1, 50], "/policies": [1] },
    policy: [SAMPLE_POLICY],
    currency: ["USD", "JPY", "KWD"],
    jurisdiction: ["DE", "US-NY"],
    timeZone: ["UTC", "Pacific/Auckland"],
  };
});

function makeRequest(operation, values) {
  const { parameters, requestBody } = document.paths[operation.path][operation.method.toLowerCase()];
  const wildness = values.pick([0, 0.03, 0.1, 0.2]);
  const asText = (value) => Buffer.from(typeof value === "string" ? value : JSON.stringify(value)).toString();
  const path = operation.path.replace(/(\/[\w-]+)\/\{(\w+)\}/g, (_, before, name) => {
    const { schema } = parameters.find((parameter) => parameter.name === name);
    return `${before}/${encodeURIComponent(asText(values.value(schema, before, wildness)))}`;
  });
  const query = parameters
    .filter((parameter) => parameter.in === "query" && (parameter.required || values.pick([true, false, false])))
    .map(({ name, schema }) => [name, asText(values.value(schema, name, wildness)).slice(0, 400)]);
  const json = requestBody?.content["application/json"];
  const body = json
    ? JSON.stringify(values.value(json.schema, "", wildness))
    : requestBody && values.damage(CSV, wildness);
  return { target: `${path}?${new URLSearchParams(query)}`, body };
}

/** What is wrong with the answer, if anything. */
async function attempt(operation, { target, body }) {
  const byKey = operation.permission === "public" || can(key, operation.permission);
  const headers = byKey ? { authorization: `Bearer ${key.key}` } : { cookie, origin: config().publicUrl };
  const signal = AbortSignal.timeout(HANG_MS);
  const response = await fetch(api.url + target, { method: operation.method, headers, body, signal });
  const text = await response.text();
  if (response.status >= 500) return `answered ${response.status}`;
  const schema = response.ok ? operation.response : problemSchema;
  if (typeof schema === "string" || response.status === 431) return undefined;
  const answer = JSON.parse(text);
  if (response.status === 201) (known[/\/[^/]+$/.exec(operation.path)[0]] ??= []).push(answer.id);
  return schema.safeParse(answer).error?.message;
}

// Whatever ends or removes something goes last, so that the rest meet a running product.
const isFinal = ({ id, method }) => Number(method === "DELETE" || /^(stop|retire|withdraw|erase|delete)/.test(id));

test.each(OPERATIONS.toSorted((a, b) => isFinal(a) - isFinal(b)))(
  "$id answers as its schema says, with no fault and no hang",
  async (operation) => {
    const values = schemaValues(document, known, seededRandom(`${SEED} ${operation.id}`));
    const faults = vi.spyOn(logger(), "error").mockImplementation(() => {});
    const findings = [];
    for (let run = 0; run < RUNS; run++) {
      const request = makeRequest(operation, values);
      const wrong = await attempt(operation, request).catch((error) => `failed: ${error.message}`);
      if (operation.status === 202) await drainJobs();
      const logged = faults.mock.calls.splice(0).map(([{ error }]) => String(error?.message).slice(-300));
      if (wrong || logged.length > 0)
        findings.push({ wrong, logged, ...request, body: String(request.body).slice(0, 600) });
    }
    faults.mockRestore();
    expect(findings.slice(0, 3)).toEqual([]);
  },
  RUNS * HANG_MS,
);
