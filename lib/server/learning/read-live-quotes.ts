import type { EventOf } from "@/lib/engine/events";
import { sql } from "../db/client";
import type { LiveQuotes } from "./encode-live-rows";

const PAGE = 1_000;
/** A refit reads the newest quotes, and the random ones before those. Both are bounded, and so is its cost. */
const NEWEST_QUOTES = 100_000;
const OLDER_DRAWS = 30_000;

// Frozen prices come from unusual times, and a price that the customer's own standing forced is no evidence either.
const pageQuery = (filter: string) => `
  SELECT min(seq) AS oldest, count(*) AS scanned, count(*) FILTER (WHERE trains) AS count,
    '[' || string_agg(format('[%s,%s,%s,"%s",%s]', seq, price_minor, bought::text, reason, subject), ',' ORDER BY seq)
      FILTER (WHERE trains) || ']' AS text
  FROM (SELECT seq, price_minor, reason, subject, outcome IS NOT DISTINCT FROM 'bought' AS bought,
          subject IS NOT NULL AND replaced_by IS NULL AND outcome IS DISTINCT FROM 'late'
            AND reason NOT IN ('frozen', 'opt-out', 'jurisdiction')
            AND NOT EXISTS (SELECT FROM unnest($3::bigint[], $4::bigint[]) AS gap (from_ms, until_ms)
                            WHERE at_ms >= from_ms AND at_ms < until_ms) AS trains
        FROM quotes WHERE stream_id = $1 AND seq < $2 ${filter} ORDER BY seq DESC LIMIT ${PAGE}) page`;

/** Settled quotes that may train, in order: not voided, bought late, erased, excluded, or older than `sinceMs`. */
export async function readLiveQuotes(streamId: number, settledThrough: number, sinceMs: number): Promise<LiveQuotes> {
  const gaps = [{ fromMs: 0, untilMs: sinceMs }, ...(await readEventsOfType(streamId, "excluded"))];
  const limits = [gaps.map((gap) => gap.fromMs), gaps.map((gap) => gap.untilMs)];
  const pages: string[] = [];
  let [before, count] = [settledThrough + 1, 0];
  const readBack = async (filter: string, most: number) => {
    for (let read = 0; read < most; read += PAGE) {
      type Page = { oldest: number | null; scanned: number; count: number; text: string | null };
      const [page] = await sql<Page>(pageQuery(filter), [streamId, before, ...limits]);
      if (page.text !== null) pages.push(page.text);
      count += page.count;
      before = page.oldest ?? 0;
      if (page.scanned < PAGE) return;
    }
  };
  await readBack("", NEWEST_QUOTES);
  await readBack("AND reason = 'random'", OLDER_DRAWS);

  const starts = await readEventsOfType(streamId, "started");
  return {
    pages: pages.reverse(),
    count,
    ladders: starts.map(({ seq, terms }) => ({ fromSeq: seq, ladder: terms.ladder })),
  };
}

async function readEventsOfType<Type extends "started" | "excluded">(
  streamId: number,
  type: Type,
): Promise<EventOf<Type>[]> {
  const rows = await sql<{ body: string }>("SELECT body FROM events WHERE stream_id = $1 AND type = $2 ORDER BY seq", [
    streamId,
    type,
  ]);
  return rows.map((row) => JSON.parse(row.body));
}
