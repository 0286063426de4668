import { sql } from "../db/client";
import { rareEvents } from "../deployments/rare-events";
import type { LiveQuotes } from "./encode-live-rows";
import { voidingOnsets } from "./voiding-onsets";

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
            AND NOT EXISTS (SELECT FROM opt_outs WHERE opt_outs.customer_id = quotes.customer_id)
            AND NOT EXISTS (SELECT FROM unnest($5::bigint[], $6::bigint[]) AS onset (onset_ms, above_minor)
                            WHERE at_ms <= onset_ms AND onset_ms < closes_at_ms
                              AND (price_minor > above_minor OR reason = 'random'))
            AND NOT EXISTS (SELECT FROM unnest($3::bigint[], $4::bigint[]) AS gap (from_ms, until_ms)
                            WHERE at_ms >= from_ms AND at_ms < until_ms) AS trains
        FROM quotes WHERE stream_id = $1 AND seq < $2 ${filter} ORDER BY seq DESC LIMIT ${PAGE}) page`;

/** Settled quotes that may train, in order: not voided, bought late, erased, opted out, excluded, liable to be voided, or older than `sinceMs`. */
export async function readLiveQuotes(streamId: number, settledThrough: number, sinceMs: number): Promise<LiveQuotes> {
  const gaps = [{ fromMs: 0, untilMs: sinceMs }, ...(await rareEvents(streamId, "excluded"))];
  const starts = (await rareEvents(streamId, "started")).reverse();
  const onsets = voidingOnsets((await rareEvents(streamId, "restricted")).reverse(), starts);
  const limits = [
    gaps.map((gap) => gap.fromMs),
    gaps.map((gap) => gap.untilMs),
    onsets.map((onset) => onset.atMs),
    onsets.map((onset) => onset.aboveMinor),
  ];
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

  return {
    pages: pages.reverse(),
    count,
    ladders: starts.map(({ seq, terms }) => ({ fromSeq: seq, ladder: terms.ladder })),
  };
}
