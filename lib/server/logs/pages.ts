import { customerKey, NO_CUSTOMER } from "@/lib/logs/customer-key";
import { bytesOf, packPage, PAGE_ROWS, unpackPage, type StoredPage } from "@/lib/logs/log-pages";
import { sliceTable, type LogLayout, type LogTable } from "@/lib/logs/log-table";
import { sql, type Sql } from "../db/client";

export interface PagedLog {
  id: string;
  rows: number;
  layout: string | null;
}

export const pageCount = (rows: number) => Math.ceil(rows / PAGE_ROWS);
export const storedLayout = (log: PagedLog): LogLayout => JSON.parse(log.layout ?? "null");

/** One short statement a page, so that quotes get their turn on a database with one connection. Safe to repeat. */
export async function writePages(
  logId: string,
  table: LogTable,
  customers: Float64Array | null,
  progress: (share: number) => void,
): Promise<void> {
  const pack = (page: number) => packPage(sliceTable(table, page * PAGE_ROWS, (page + 1) * PAGE_ROWS));
  const pages = pageCount(table.count);
  let packed = pages > 0 ? await pack(0) : null;
  for (let page = 0; packed; page++) {
    const keys = customers && bytesOf(customers.subarray(page * PAGE_ROWS, (page + 1) * PAGE_ROWS));
    [packed] = await Promise.all([
      page + 1 < pages ? pack(page + 1) : null,
      sql(
        `INSERT INTO log_pages (log_id, page, offers, contexts, levels, customers) VALUES ($1, $2, $3, $4, $5, $6)
         ON CONFLICT DO NOTHING`,
        [logId, page, packed.offers, packed.contexts, packed.levels, keys],
      ),
    ]);
    progress((page + 1) / pages);
  }
}

export async function readPage(log: PagedLog, page: number, run: Sql = sql) {
  const [stored] = await run<StoredPage>(
    "SELECT offers, contexts, levels FROM log_pages WHERE log_id = $1 AND page = $2",
    [log.id, page],
  );
  return unpackPage(stored, storedLayout(log), page, log.rows);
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
