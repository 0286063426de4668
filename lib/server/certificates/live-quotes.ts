import type { Reason } from "@/lib/engine/reasons";
import type { Subject } from "@/lib/ledger/subject";
import { sql } from "../db/client";

export interface LiveQuote {
  atMs: number;
  priceMinor: number;
  baselineMinor: number;
  first: boolean;
  /** Within its window. A voided quote sold nothing. */
  bought: boolean;
  /** Of this price, where the span asks for it. */
  probability: number | null;
  /** Whether the customer is on the opt-out list now. */
  isListed: boolean;
  /** Null once erased. */
  subject: Subject | null;
}

export interface QuoteSpan {
  streamId: number;
  fromSeq: number;
  throughSeq: number;
  reasons: readonly Reason[];
  withProbability?: boolean;
}

/** One statement reads this many seqs, so it is short however few of them match. */
const SEQS_A_PAGE = 10_000;

const PAGE = `
  SELECT at_ms AS "atMs", price_minor AS "priceMinor", baseline_minor AS "baselineMinor", first, subject,
    EXISTS (SELECT FROM opt_outs WHERE customer_id = q.customer_id) AS "isListed",
    outcome IS NOT DISTINCT FROM 'bought' AND replaced_by IS NULL AS bought,
    CASE WHEN $5 THEN (SELECT (body::json ->> 'probability')::float8 FROM events e
                       WHERE e.stream_id = $1 AND e.seq = q.seq) END AS probability
  FROM quotes q
  WHERE stream_id = $1 AND seq BETWEEN $2 AND $3 AND reason = ANY($4) AND lane <> 'uncharged'
  ORDER BY seq DESC`;

/** Newest first. */
export async function* liveQuotes(span: QuoteSpan): AsyncGenerator<LiveQuote> {
  const { streamId, fromSeq, reasons, withProbability = false } = span;
  for (let through = span.throughSeq; through >= fromSeq; through -= SEQS_A_PAGE) {
    const from = Math.max(fromSeq, through - SEQS_A_PAGE + 1);
    const rows = await sql<Omit<LiveQuote, "subject"> & { subject: string | null }>(PAGE, [
      streamId,
      from,
      through,
      reasons,
      withProbability,
    ]);
    for (const row of rows) yield { ...row, subject: JSON.parse(row.subject ?? "null") };
  }
}
