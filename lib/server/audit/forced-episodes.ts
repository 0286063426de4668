import { highestBaselineMinor } from "@/lib/engine/baseline";
import { floorTerms, reserveMinor } from "@/lib/engine/reserve";
import type { Terms } from "@/lib/engine/terms";
import { quoteId } from "@/lib/ledger/quote-id";
import { sql } from "../db/client";
import { readEvent } from "../streams/read-event";
import type { StreamRange } from "./quote-filters";
import { lastBefore } from "./read-quote";

/** Near its reserve the gate opens and shuts from quote to quote, so an episode ends only after this long with none forced. */
export const EPISODE_GAP_MS = 900_000;
const SCAN_QUOTES = 25_000;
const PAGE_EPISODES = 10;

export const EPISODE_CAUSES = {
  allowance: "The opening allowance was too small to admit a quote",
  "open-quotes": "Open quotes were holding the budget until their outcomes came",
  "low-revenue": "Revenue had run below the floor's line and used up the budget",
  "reserve-grew": "The reserve, which grows with each admitted quote, had caught up with the budget",
};

export interface Episode {
  firstQuoteId: string;
  fromMs: number;
  untilMs: number;
  quotes: number;
  /** It began before the quotes read, and goes on in the next page. */
  continues: boolean;
  cause: keyof typeof EPISODE_CAUSES;
  /** Both as the gate saw them at the episode's first quote. */
  coverMinor: number;
  reserveMinor: number;
}

/** Newest first. `next` is the `before` of the following page. */
export async function listEpisodes(
  range: StreamRange,
  before = Infinity,
): Promise<{ episodes: Episode[]; next: number | null }> {
  const runs = await sql<{ seq: number; fromMs: number; untilMs: number; quotes: number }>(
    `SELECT min(seq) AS seq, min(at_ms) AS "fromMs", max(at_ms) AS "untilMs", count(*) AS quotes
     FROM (SELECT seq, at_ms, count(*) FILTER (WHERE ends) OVER (ORDER BY seq DESC) AS episode
       FROM (SELECT seq, at_ms, lag(at_ms) OVER (ORDER BY seq DESC) - at_ms > ${EPISODE_GAP_MS} AS ends
         FROM (SELECT seq, at_ms FROM quotes WHERE stream_id = $1 AND reason = 'forced' AND seq >= $2 AND seq < $3
           ORDER BY seq DESC LIMIT ${SCAN_QUOTES}) forced) gaps) numbered
     GROUP BY episode ORDER BY episode LIMIT ${PAGE_EPISODES + 1}`,
    [range.streamId, range.low, Math.min(range.high, before)],
  );
  const isCut = runs.reduce((sum, run) => sum + run.quotes, 0) === SCAN_QUOTES;
  // A run that the limit cut is left whole for the next page, unless it fills this one by itself.
  const shown = runs.slice(0, Math.min(PAGE_EPISODES, isCut ? Math.max(1, runs.length - 1) : runs.length));
  const episodes: Episode[] = [];
  for (const { seq, ...run } of shown) {
    const firstQuoteId = quoteId(range.streamId, seq);
    episodes.push({
      ...run,
      firstQuoteId,
      continues: isCut && runs.length === 1,
      ...(await causeOfForcing(range.streamId, seq)),
    });
  }
  return { episodes, next: isCut || runs.length > shown.length ? shown[shown.length - 1].seq : null };
}

/** Names the largest of the things that stood between the allowance and the reserve. */
async function causeOfForcing(
  streamId: number,
  seq: number,
): Promise<Pick<Episode, "cause" | "coverMinor" | "reserveMinor">> {
  const quote = await readEvent<"quote">(sql, streamId, seq);
  const terms = (await lastBefore("started", streamId, seq))?.terms as Terms;
  const { lowerBoundMinor, laterLowerBoundMinor } = terms.certificate;
  const boundMinor = quote.first ? lowerBoundMinor : (laterLowerBoundMinor ?? lowerBoundMinor);
  const floor = floorTerms(boundMinor, highestBaselineMinor(terms.baseline), terms.beta, terms.delta);
  const seen = { coverMinor: quote.coverMinor, reserveMinor: quote.reserveMinor };
  if (
    terms.allowanceMinor - floor.floorMinor < reserveMinor(floor, 0) &&
    quote.reserveMinor <= Math.ceil(reserveMinor(floor, 0))
  ) {
    return { ...seen, cause: "allowance" };
  }

  // Among the latest quotes, the share admitted and unsold stands for the whole window's.
  const [{ open }] = await sql<{ open: number }>(
    `SELECT coalesce(count(*) FILTER (WHERE lane = 'admitted' AND book = $4 AND outcome IS DISTINCT FROM 'bought')::float8
       * ($2 - min(opened)) / ($2 - min(seq)), 0) AS open
     FROM (SELECT quote_seq_at($1, $3) AS opened) since
     CROSS JOIN LATERAL (SELECT * FROM quotes WHERE stream_id = $1 AND seq >= opened AND seq < $2::bigint ORDER BY seq DESC LIMIT 2000) latest`,
    [streamId, seq, quote.atMs - terms.windowMs + 1, quote.book],
  );
  const heldMinor = floor.floorMinor * (open + 1);
  const lostMinor = terms.allowanceMinor - quote.coverMinor - heldMinor;
  const grownMinor = quote.reserveMinor - reserveMinor(floor, 0);
  if (open > 0 && heldMinor >= lostMinor) return { ...seen, cause: "open-quotes" };
  return { ...seen, cause: lostMinor > 0 || grownMinor <= 0 ? "low-revenue" : "reserve-grew" };
}
