import { describe, expect, it } from "vitest";
import { inflate } from "@/lib/logs/log-pages";
import { SAMPLE_POLICY, sampleOffers } from "@/lib/logs/sample-log";
import { SYSTEM } from "@/lib/server/accounts/actor";
import { atTime, now } from "@/lib/server/clock";
import { db, sql } from "@/lib/server/db/client";
import { drainJobs } from "@/lib/server/jobs/run-job";
import { sweepImports } from "@/lib/server/logs/background";
import { eraseLogRows, findCustomerRows } from "@/lib/server/logs/erase-log-rows";
import { importLog, importUpload } from "@/lib/server/logs/import-log";
import { loadLog } from "@/lib/server/logs/load-log";
import { previewUpload } from "@/lib/server/logs/preview-upload";
import { readLogView } from "@/lib/server/logs/queries";
import { LIVE_SOURCE, storeLog } from "@/lib/server/logs/store-log";
import { saveUpload } from "@/lib/server/logs/uploads";
import { createProduct } from "@/lib/server/products/create-product";
import { governed } from "@/lib/server/streams/governance";
import { makeKey } from "../support/accounts";
import { delimited, FORMATS } from "../support/log-files";
import { productWithLog } from "../support/products";
import { useApi } from "../support/use-api";
import { useInstallation } from "../support/use-installation";

useInstallation();
const api = useApi();

const offers = sampleOffers(400);
let products = 0;
const newProduct = () => createProduct(SYSTEM, { key: `plan-${++products}`, name: "Plan", policy: SAMPLE_POLICY });
const queue = async (content) =>
  importLog(SYSTEM, { productKey: (await newProduct()).key, name: "offers.csv", content });
const erase = (customerId) => governed(SYSTEM, (transaction) => eraseLogRows(transaction, customerId));

it("shows a record's features to auditors, and to importers unless they came from live quotes", async () => {
  const { product, logId, policy, table } = await productWithLog({ rows: 20 });
  const live = await storeLog(SYSTEM, { productKey: product.key, name: "live", policy, table, source: LIVE_SOURCE });
  for (const [scopes, id, sees] of [
    [["view"], logId, false],
    [["view", "products.write"], logId, true],
    [["view", "products.write"], live.id, false],
    [["view", "audit.read"], live.id, true],
  ]) {
    const { key } = await makeKey(scopes);
    const read = (query = "") => api.call(key, "GET", `/api/v1/logs/${id}/records${query}`);
    expect(Object.keys((await read()).body.records[0].features)).toHaveLength(sees ? 3 : 0);
    expect((await read("?level=north")).status).toBe(sees ? 200 : 403);
  }
});

describe("an import by API", () => {
  async function send(body, headers = {}) {
    const { key } = await makeKey();
    const url = `${api.url}/api/v1/products/${(await newProduct()).key}/logs?name=offers`;
    const response = await fetch(url, {
      method: "POST",
      body,
      headers: { authorization: `Bearer ${key}`, ...headers },
    });
    const reply = await response.json();
    await drainJobs();
    const read = async (path = "") => (await api.call(key, "GET", `/api/v1/logs/${reply.id}${path}`)).body;
    return { status: response.status, reply, read };
  }

  it("gives one hash for every format, and keeps no file", async () => {
    const logs = [];
    for (const write of Object.values(FORMATS)) logs.push(await (await send(await write(offers))).read());
    expect(logs).toMatchObject(
      logs.map(() => ({ status: "ready", hash: logs[0].hash, rows: { used: 400, rejected: 0 } })),
    );
    expect(await db().uploadChunk.count()).toBe(0);
  });

  it("lists records by filter and page, and rejected rows as safe CSV", async () => {
    const { read } = await send(delimited([...offers, { ...offers[0], customer: "new", price: "=HYPERLINK(1)" }]));
    const wanted = offers.flatMap((offer, row) =>
      offer.bought && offer.price !== 30 && offer.region === "west" ? [row + 1] : [],
    );
    const query = "/records?outcome=bought&price=other&level=West&limit=20";
    const first = await read(query);
    const second = await read(`${query}&after=${first.next}`);
    expect([[...first.records, ...second.records].map(({ number }) => number), second.next]).toEqual([wanted, null]);
    expect((await read("/rejected")).split("\r\n")[1]).toMatch(
      /^402,"price is not an amount in USD.*,"'=HYPERLINK\(1\)",/,
    );
    expect(await db().event.count({ where: { type: "list.exported" } })).toBe(1);
  });

  it("says why a file was refused", async () => {
    const orders = await send(delimited(offers.filter(({ bought }) => bought)));
    expect(await orders.read()).toMatchObject({ status: "failed", failure: expect.stringContaining("list of orders") });
    expect((await send("")).reply.detail).toBe("The file is empty");
    expect((await send("x", { "content-type": "multipart/form-data" })).status).toBe(400);
  });
});

describe("an import job", () => {
  it("finishes when run again after being cut off with its pages half written", async () => {
    const { id, jobId } = await queue(delimited(sampleOffers(17_000)));
    await sql("ALTER TABLE log_pages ADD CONSTRAINT cut CHECK (page < 1) NOT VALID");
    await drainJobs();
    await expect(loadLog(id)).rejects.toThrow("still being imported");
    expect(await db().logPage.count({ where: { logId: id } })).toBe(1);

    await sql("ALTER TABLE log_pages DROP CONSTRAINT cut");
    await db().job.update({ where: { id: jobId }, data: { leasedUntil: null } });
    await drainJobs();
    expect((await loadLog(id)).table.priceMinor).toEqual(
      Float64Array.from(sampleOffers(17_000), ({ price }) => price * 100),
    );
  });

  it("can be tried again under a corrected policy without a new upload, for a day", async () => {
    const product = await newProduct();
    const content = delimited(offers).replace("price", "charge");
    const upload = {
      productKey: product.key,
      uploadId: (await saveUpload(SYSTEM, { productKey: product.key, name: "a", content })).id,
    };
    await importUpload(SYSTEM, upload);
    await drainJobs();
    expect((await previewUpload(SYSTEM, product, upload.uploadId)).lastProblem).toContain('no column "price"');
    const { id } = await importUpload(SYSTEM, { ...upload, policy: { ...SAMPLE_POLICY, priceColumn: "charge" } });
    await drainJobs();
    expect(await readLogView(id)).toMatchObject({ status: "ready", policyVersion: 2 });
    await expect(importLog(SYSTEM, { productKey: product.key, name: "c", content })).rejects.toThrow(
      "Give policyVersion",
    );

    await saveUpload(SYSTEM, { productKey: product.key, name: "b", content });
    await atTime(now() + 86_400_001, sweepImports);
    expect(await db().upload.count()).toBe(0);
  });
});

describe("erasing a customer", () => {
  const own = { ...offers[0], customer: "wanted-gone", region: "only-theirs" };
  const content = `${delimited([...offers, own, { ...own, price: "unreadable" }])}wanted-gone;only-theirs;30\n`;

  async function expectNothingReadable() {
    const tables = await sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'");
    for (const { tablename } of tables) {
      const found = await sql(`SELECT 1 FROM "${tablename}" t WHERE t::text ~ 'wanted-gone|only-theirs'`);
      expect([tablename, found.length]).toEqual([tablename, 0]);
    }
    for (const { deflated } of await db().uploadChunk.findMany())
      expect(String(await inflate(deflated))).not.toContain("wanted-gone");
    expect(await findCustomerRows("wanted-gone")).toEqual([]);
  }

  it("leaves nothing in records, levels, rejected rows, refusals or waiting uploads", async () => {
    await queue(content);
    await queue(`${Object.values(own)}\n`);
    await drainJobs();
    await saveUpload(SYSTEM, { productKey: "plan-1", name: "waiting", content });
    expect(await erase("wanted-gone")).toBe(1);
    await expectNothingReadable();
  });

  it("reaches a log that was still importing", async () => {
    const { id } = await queue(content);
    await erase("wanted-gone");
    await drainJobs();
    expect((await readLogView(id)).rows).toEqual({ used: 401, rejected: 2, erased: 1 });
    await expectNothingReadable();
  });
});
