import type { IncomingMessage } from "node:http";
import { z } from "zod";
import { CSV_CONTENT_TYPE } from "@/lib/csv";
import { MINUTE_MS } from "@/lib/durations";
import { fileTooLarge, MAX_FILE_BYTES } from "@/lib/logs/limits";
import { policyFileText } from "@/lib/logs/policy-file";
import { propensityRecordSchema } from "@/lib/logs/propensity-record";
import { release } from "@/lib/logs/release";
import { SAMPLE_POLICY, sampleCsv } from "@/lib/logs/sample-log";
import { Refusal } from "@/lib/refusal";
import { defineOperation } from "../api/operation";
import { now } from "../clock";
import { readProduct } from "../products/queries";
import { governed } from "../streams/governance";
import { importLog } from "./import-log";
import { listRecords, recordFiltersSchema } from "./list-records";
import { listLogs, logViewSchema, readLogView, rejectedRowsCsv } from "./queries";
import { logNameSchema, saveUpload } from "./uploads";

const tag = "Logs";
const byKey = z.object({ key: z.string().max(100) });
const byId = z.object({ id: z.string().max(100) });
const name = logNameSchema.default("Uploaded log");

/** The connection stays open when the file is refused part way, so that the caller hears why. */
async function* fileIn(request: IncomingMessage): AsyncGenerator<Uint8Array> {
  if (Number(request.headers["content-length"]) > MAX_FILE_BYTES) throw fileTooLarge();
  if (request.headers["content-type"]?.startsWith("multipart/"))
    throw new Refusal("malformed", "Send the file itself as the body, not a form: with curl, use --data-binary @FILE");
  try {
    for await (const piece of request.iterator({ destroyOnReturn: false })) {
      yield piece;
      if (piece.byteLength === piece.buffer.byteLength) release(piece);
    }
  } catch {
    throw new Refusal("malformed", "The upload was cut off");
  }
}

export const operations = [
  defineOperation({
    id: "importLog",
    tag,
    summary: "Import a log under one of the product's logging policies",
    description:
      "The body is a CSV, TSV, xlsx, Parquet or JSON Lines file. Read the log by its id until its status is no longer `importing`.",
    method: "POST",
    path: "/api/v1/products/{key}/logs",
    permission: "products.write",
    params: byKey,
    query: z.object({
      name,
      policyVersion: z.coerce
        .number()
        .int()
        .min(1)
        .max(1e9)
        .optional()
        .describe("Needed once the product has more than one"),
    }),
    body: "file",
    response: z.object({ id: z.string(), jobId: z.string() }),
    status: 202,
    handle: ({ actor, params, query, request }) =>
      importLog(actor, { ...query, productKey: params.key, content: fileIn(request) }),
  }),
  defineOperation({
    id: "uploadFile",
    tag,
    summary: "Upload a file to map in the dashboard",
    description: "It waits for a day at /products/{key}/logs/new?upload={id}.",
    method: "POST",
    path: "/api/v1/products/{key}/uploads",
    permission: "products.write",
    params: byKey,
    query: z.object({ name }),
    body: "file",
    response: z.object({ id: z.string(), name: z.string(), bytes: z.int() }),
    status: 201,
    handle: ({ actor, params, query, request }) =>
      saveUpload(actor, { ...query, productKey: params.key, content: fileIn(request) }),
  }),
  defineOperation({
    id: "listLogs",
    tag,
    summary: "List a product's logs, newest first",
    method: "GET",
    path: "/api/v1/products/{key}/logs",
    permission: "view",
    params: byKey,
    query: z.object({ after: z.uuid().optional() }),
    response: z.object({ logs: z.array(logViewSchema), next: z.string().nullable() }),
    handle: async ({ params, query }) => listLogs((await readProduct(params.key)).id, query.after),
  }),
  defineOperation({
    id: "readLog",
    tag,
    summary: "Read a log's status, counts and hash",
    method: "GET",
    path: "/api/v1/logs/{id}",
    permission: "view",
    params: byId,
    response: logViewSchema,
    handle: ({ params }) => readLogView(params.id),
  }),
  defineOperation({
    id: "listPropensityRecords",
    tag,
    summary: "List a log's propensity records",
    description:
      "With a filter, a page may be short or empty and still have a `next`. Features, and the `level` filter, take `audit.read` or, for an imported file, `products.write`.",
    method: "GET",
    path: "/api/v1/logs/{id}/records",
    permission: "view",
    params: byId,
    query: recordFiltersSchema,
    response: z.object({ records: z.array(propensityRecordSchema), next: z.int().nullable() }),
    handle: ({ actor, params, query }) => listRecords(actor, params.id, query),
  }),
  defineOperation({
    id: "downloadRejectedRows",
    tag,
    summary: "Download a log's rejected rows, each with its reason",
    method: "GET",
    path: "/api/v1/logs/{id}/rejected",
    // They are the file's own rows, with ids and with columns that the policy never named.
    permission: "products.write",
    params: byId,
    response: "text/csv",
    async handle({ actor, params }) {
      const body = rejectedRowsCsv(await readLogView(params.id));
      await governed(actor, (_, record) => record("list.exported", "list:rejected-rows", { logId: params.id }));
      return { contentType: CSV_CONTENT_TYPE, filename: "rejected-rows.csv", body };
    },
  }),
  defineOperation({
    id: "downloadSampleLog",
    tag,
    summary: "Download a simulated log",
    method: "GET",
    path: "/api/v1/samples/log",
    permission: "view",
    response: "text/csv",
    handle: async () => ({
      contentType: CSV_CONTENT_TYPE,
      filename: "simulated-log.csv",
      body: sampleCsv(5_000, now() - (now() % MINUTE_MS)),
    }),
  }),
  defineOperation({
    id: "downloadSamplePolicy",
    tag,
    summary: "Download the simulated log's logging policy",
    method: "GET",
    path: "/api/v1/samples/policy",
    permission: "view",
    response: "application/json",
    async handle() {
      return {
        contentType: "application/json",
        filename: "simulated-log.policy.json",
        body: policyFileText(SAMPLE_POLICY),
      };
    },
  }),
];
