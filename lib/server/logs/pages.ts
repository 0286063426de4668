import { customerKey, NO_CUSTOMER } from "@/lib/logs/customer-key";
import { bytesOf, PAGE_ROWS, unpackPage, type StoredPage } from "@/lib/logs/log-pages";
import type { LogLayout } from "@/lib/logs/log-table";
import type { PackedPage, PreparedLog } from "@/lib/logs/prepare-log";
import { sql, type Sql } from "../db/client";

export interface PagedLog {
  id: string;
  rows: number;
  layout: string | null;
}

export const pageCount = (rows: number) => Math.ceil(rows / PAGE_ROWS);
export const storedLayout = (log: PagedLog): LogLayout => JSON.parse(log.layout ?? "null");

/** Starts the task that packs a log into `pages`. */
export type Packing = (pages: WritableStream<PackedPage>) => Promise<PreparedLog>;

/** One short statement a page, so that quotes get their turn on a database with one connection. Safe to repeat. */
export async function writePages(
  logId: string,
  pack: Packing,
  progress: (share: number) => void,
): Promise<PreparedLog> {
  const { readable, writable } = new TransformStream<PackedPage, PackedPage>({}, { highWaterMark: 4 });
  const write = async ({ page, offers, contexts, levels, customers, share }: PackedPage) => {
    await sql(
      `INSERT INTO log_pages (log_id, page, offers, contexts, levels, customers) VALUES ($1, $2, $3, $4, $5, $6)
       ON CONFLICT DO NOTHING`,
      [logId, page, offers, contexts, levels, customers],
    );
    progress(share);
  };
  const [prepared] = await Promise.all([pack(writable), readable.pipeTo(new WritableStream({ write }))]);
  return prepared;
}

export async function readPage(log: PagedLog, page: number, run: Sql = sql) {
  const [stored] = await run<StoredPage>(
    "SELECT offers, contexts, levels FROM log_pages WHERE log_id = $1 AND page = $2",
    [log.id, page],
  );
  return unpackPage(stored, storedLayout(log), page, log.rows);
}

export async function findCustomerLogIds(customerId: string): Promise<string[]> {
  const logs = await sql<{ id: string }>(
    "SELECT DISTINCT log_id AS id FROM log_pages WHERE position($1::bytea IN customers) > 0",
    [bytesOf(Float64Array.of(customerKey(customerId)))],
  );
  return logs.map(({ id }) => id);
}

/** The pages that hold a customer's rows, with each row's place in its page. */
export async function findCustomerPages(logId: string, customerId: string, run: Sql = sql) {
  const key = customerKey(customerId);
  if (key === NO_CUSTOMER) return [];
  const pages = await run<{ page: number; customers: Uint8Array }>(
    "SELECT page, customers FROM log_pages WHERE log_id = $1 AND position($2::bytea IN customers) > 0 ORDER BY page",
    [logId, bytesOf(Float64Array.of(key))],
  );
  return pages.map(({ page, customers: bytes }) => {
    const customers = new Float64Array(new Uint8Array(bytes).buffer);
    return { page, customers, rows: [...customers.keys()].filter((row) => customers[row] === key) };
  });
}
