import type { DeploymentEvent } from "@/lib/engine/events";
import { hashOf } from "@/lib/ledger/canonical";
import type { Failure, StreamSummary } from "@/lib/verify/report";
import { sql } from "../db/client";

const PAGE = 4_096;
const FLAGS = { bought: 1, refused: 2, late: 4, voided: 8 };

const COMPARE_ROWS = `
  SELECT min(seq) FILTER (WHERE strpos(body, '"type":"' || type || '"') = 0 OR e.seq IS NULL OR (type = 'quote') <> (q.seq IS NOT NULL)
      OR type = 'quote' AND (
        (at_ms, closes_at_ms, price_minor, baseline_minor, q.promise, q.first, q.personalised, q.reason, q.lane, q.book, q.arm, q.notice, customer_id)
        IS DISTINCT FROM ("atMs", "closesAtMs", "priceMinor", "baselineMinor", v.promise, v.first, v.personalised, v.reason, v.lane,
          v.book, v.arm, v.notice, subject::json ->> 'customerId')
        OR v.replaces IS NOT NULL AND NOT EXISTS (SELECT FROM quotes WHERE stream_id = $1 AND seq = v.replaces AND replaced_by = e.seq)
        OR replaced_by <> q.seq AND NOT EXISTS (
          SELECT FROM events WHERE stream_id = $1 AND seq = replaced_by AND strpos(body, '"replaces":' || q.seq || ',') > 0)
        OR outcome NOT IN ('bought', 'refused', 'late'))) AS bad,
    json_agg(json_build_array(seq, outcome, replaced_by IS NOT NULL, refunded_minor))
      FILTER (WHERE outcome IS NOT NULL OR replaced_by IS NOT NULL OR refunded_minor <> 0) AS followed
  FROM (SELECT * FROM events WHERE stream_id = $1 AND seq >= $2 AND seq < $3) e
  FULL JOIN (SELECT * FROM quotes WHERE stream_id = $1 AND seq >= $2 AND seq < $3) q USING (seq)
  CROSS JOIN json_to_record(CASE WHEN type = 'quote' THEN body::json END) AS v("atMs" bigint, "closesAtMs" bigint, "priceMinor" bigint,
    "baselineMinor" bigint, promise int, first boolean, personalised boolean, reason text, lane text, book text, arm text, notice text,
    replaces bigint)`;

type Followed = [seq: number, outcome: "bought" | "refused" | "late" | null, voided: boolean, refundedMinor: number];

/** What the rows claim happened after each quote, which the events must then account for. */
interface Claims {
  flags: Uint8Array;
  refundedMinor: Map<number, number>;
}

/**
 * Screens and settling read the `quotes` rows and the stored counters, which no checkpoint covers. This compares them
 * with a stream's events, which the verifier has just passed. Serving goes on meanwhile.
 */
export async function checkIndex(stream: StreamSummary, onEvents: (count: number) => void): Promise<Failure | null> {
  const failure = (seq: number | null, message: string) => ({ message, line: null, stream: stream.id, seq });
  const badRow = (seq: number) => failure(seq, "The database's index row for this event does not match the trail");
  const claims: Claims = { flags: new Uint8Array(stream.size), refundedMinor: new Map() };

  for (let from = 0; from < stream.size; from += PAGE) {
    const until = Math.min(stream.size, from + PAGE);
    const [page] = await sql<{ bad: number | null; followed: Followed[] | null }>(COMPARE_ROWS, [
      stream.id,
      from,
      until,
    ]);
    if (page.bad !== null) return badRow(page.bad);
    for (const [seq, outcome, voided, refundedMinor] of page.followed ?? []) {
      claims.flags[seq] = (outcome ? FLAGS[outcome] : 0) | (voided ? FLAGS.voided : 0);
      if (refundedMinor !== 0) claims.refundedMinor.set(seq, refundedMinor);
    }
    onEvents(until - from);
  }

  const [{ size, counters, stray }] = await sql<{ size: number; counters: string; stray: number | null }>(
    "SELECT size, counters, (SELECT min(seq) FROM quotes WHERE stream_id = id AND seq >= size) AS stray FROM streams WHERE id = $1",
    [stream.id],
  );
  const bad = stray ?? (await firstUnaccounted(stream, size, claims));
  if (bad !== null) return badRow(bad);
  // Once the stream has grown, the next check replays what was decided from these counters.
  const countersDiffer =
    size === stream.size && stream.countersHash !== null && hashOf(JSON.parse(counters)) !== stream.countersHash;
  return size < stream.size || countersDiffer
    ? failure(null, "The stored budget and counters do not match the trail")
    : null;
}

/** A row must show every follow-up that the verifier saw, and may show any that was recorded before `sizeNow`. */
async function firstUnaccounted(stream: StreamSummary, sizeNow: number, { flags, refundedMinor }: Claims) {
  for (let from = 0; from < sizeNow; from += PAGE) {
    const [{ events }] = await sql<{ events: DeploymentEvent[] | null }>(
      `SELECT ('[' || string_agg(body, ',' ORDER BY seq) || ']')::json AS events FROM events
       WHERE stream_id = $1 AND seq >= $2 AND seq < $3 AND type IN ('outcome', 'late-purchase', 'voided', 'refund')`,
      [stream.id, from, from + PAGE],
    );
    for (const event of events ?? []) {
      if (!("quote" in event) || event.quote >= stream.size) continue;
      let isShown: boolean;
      if (event.type === "refund") {
        const leftMinor = (refundedMinor.get(event.quote) ?? 0) - event.amountMinor;
        isShown = leftMinor >= 0;
        if (leftMinor > 0) refundedMinor.set(event.quote, leftMinor);
        if (leftMinor === 0) refundedMinor.delete(event.quote);
      } else {
        const outcome = event.type === "outcome" ? (event.bought ? "bought" : "refused") : "late";
        const flag = FLAGS[event.type === "voided" ? "voided" : outcome];
        isShown = (flags[event.quote] & flag) !== 0;
        flags[event.quote] &= ~flag;
      }
      if (!isShown && event.seq < stream.size) return event.quote;
    }
  }
  const claimed = flags.findIndex((flag) => flag !== 0);
  return claimed >= 0 ? claimed : (refundedMinor.keys().next().value ?? null);
}
