import { z } from "zod";
import { logSummarySchema } from "@/lib/logs/log-summary";
import { rejectedCsvHeader, rejectedCsvLines } from "@/lib/logs/rejected-csv";
import { Refusal } from "@/lib/refusal";
import { db } from "../db/client";
import type { Prisma } from "../db/generated/client";
import { readPage } from "../paging";

const PAGE = 50;
const REJECTIONS_A_READ = 2_000;

export const logViewSchema = z.object({
  id: z.string(),
  productKey: z.string(),
  name: z.string(),
  policyVersion: z.int(),
  status: z.enum(["importing", "ready", "failed"]),
  jobId: z.string().nullable(),
  failure: z.string().nullable(),
  blocker: z.string().nullable().describe("Why the rejected rows rule out a certificate, if they do"),
  hash: z.string().nullable().describe("The same for the same records, in any order and format"),
  rows: z.object({ used: z.int(), rejected: z.int(), erased: z.int() }),
  summary: logSummarySchema.nullable(),
  newestOfferMs: z.int().nullable(),
  createdBy: z.string(),
  createdAtMs: z.int(),
});
export type LogView = z.infer<typeof logViewSchema>;

const include = { product: { select: { key: true } }, policy: { select: { version: true } } } as const;

function logView(log: Prisma.LogGetPayload<{ include: typeof include }>): LogView {
  return logViewSchema.parse({
    ...log,
    productKey: log.product.key,
    policyVersion: log.policy.version,
    rows: { used: log.rows, rejected: log.rejectedRows, erased: log.erasedRows },
    summary: JSON.parse(log.summary ?? "null"),
    newestOfferMs: log.newestOfferAt?.getTime() ?? null,
    createdAtMs: log.createdAt.getTime(),
  });
}

export async function readLogView(id: string): Promise<LogView> {
  const log = await db().log.findUnique({ where: { id }, include });
  if (!log) throw new Refusal("not-found", "There is no such log");
  return logView(log);
}

/** Newest first. Ids are in the order of their making. */
export async function listLogs(productId: string, after?: string): Promise<{ logs: LogView[]; next: string | null }> {
  const where = { productId, id: { lt: after } };
  const { rows, next } = await readPage(PAGE, (take) =>
    db().log.findMany({ where, include, orderBy: { id: "desc" }, take }),
  );
  return { logs: rows.map(logView), next };
}

/** The file of a failed or blocked import, while it is still kept for another try. */
export async function findKeptUpload(logId: string): Promise<string | null> {
  return (await db().upload.findFirst({ where: { logId } }))?.id ?? null;
}

export async function readRejectionReasons(logId: string, rows: number[]): Promise<Map<number, string>> {
  const found = await db().logRejection.findMany({ where: { logId, row: { in: rows } }, omit: { cells: true } });
  return new Map(found.map(({ row, reason }) => [row, reason]));
}

export async function* rejectedRowsCsv(log: LogView): AsyncGenerator<string> {
  yield rejectedCsvHeader(log.summary?.header ?? []);
  for (let after = 0; ;) {
    const where = { logId: log.id, row: { gt: after } };
    const rows = await db().logRejection.findMany({ where, orderBy: { row: "asc" }, take: REJECTIONS_A_READ });
    if (rows.length === 0) return;
    yield rejectedCsvLines(rows);
    after = rows[rows.length - 1].row;
  }
}
