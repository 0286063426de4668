import { logHash } from "./log-hash";
import { bytesOf, packPage, PAGE_ROWS, type StoredPage } from "./log-pages";
import { countOffers, logSummarySchema, type RejectionCause } from "./log-summary";
import { layoutOf, sliceTable, tableArrays, type LogTable } from "./log-table";
import { release } from "./release";

export interface RejectedRow {
  /** As a spreadsheet numbers it, counting the header and any rows above. */
  row: number;
  reason: string;
  /** JSON: the row's cells as text. */
  cells: string;
}

/** A file once read. */
export interface ParsedLog {
  table: LogTable;
  /** Each row's `customerKey`, where the policy names a customer column. */
  customers: Float64Array | null;
  newestOfferMs: number | null;
  format: string;
  header: string[];
  rejected: { count: number; causes: RejectionCause[]; kept: RejectedRow[] };
  /** Why the rejected rows could bias a certificate, if they could. */
  blocker: string | null;
}

/** A page ready for the database. `share` is how much of the log has been packed. */
export type PackedPage = StoredPage & { page: number; customers: Uint8Array | null; share: number };

/** Hashes a log and sends its pages, one at a time so that it is never held twice. This uses the table up. */
export async function prepareLog({ table, customers, ...parsed }: ParsedLog, pages: WritableStream<PackedPage>) {
  const { format, header, rejected } = parsed;
  const summary = logSummarySchema.parse({ format, header, rejectionCauses: rejected.causes, ...countOffers(table) });
  const writer = pages.getWriter();
  for (let start = 0; start < table.count; start += PAGE_ROWS) {
    const end = Math.min(start + PAGE_ROWS, table.count);
    const packed = await packPage(sliceTable(table, start, end));
    const keys = customers && bytesOf(customers.slice(start, end));
    await writer.write({ ...packed, page: start / PAGE_ROWS, customers: keys, share: end / table.count });
  }
  await writer.close();
  release(customers);
  const hashes = logHash(table);
  release(...tableArrays(table));
  return { ...parsed, ...hashes, rows: table.count, layout: layoutOf(table), summary };
}
export type PreparedLog = Awaited<ReturnType<typeof prepareLog>>;
