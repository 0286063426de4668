import { logHash } from "./log-hash";
import { countOffers, logSummarySchema, type RejectionCause } from "./log-summary";
import type { LogTable } from "./log-table";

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
  format: string;
  header: string[];
  rejected: { count: number; causes: RejectionCause[]; kept: RejectedRow[] };
  /** Why the rejected rows could bias a certificate, if they could. */
  blocker: string | null;
}

/** The arithmetic that storing a log needs. */
export function prepareLog(parsed: ParsedLog) {
  const { table, format, header, rejected } = parsed;
  const summary = logSummarySchema.parse({ format, header, rejectionCauses: rejected.causes, ...countOffers(table) });
  return { ...parsed, ...logHash(table), summary };
}
export type PreparedLog = ReturnType<typeof prepareLog>;
