import { highestBaselineMinor } from "@/lib/engine/baseline";
import type { QuoteEvent } from "@/lib/engine/events";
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
const SAMPLE_EVENTS = 2_000;

export const EPISODE_CAUSES = {
  allowance: "The opening allowance was too small to admit a quote",
  "open-quotes": "Open quotes were holding the budget until their outcomes came",
  "low-revenue": "Settled quotes had earned too little, which used up the budget",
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

  const heldMinor = await heldByOpenQuotes(streamId, quote, floor.floorMinor, terms.windowMs);
  const lostMinor = terms.allowanceMinor - quote.coverMinor - floor.floorMinor - heldMinor;
  const grownMinor = quote.reserveMinor - reserveMinor(floor, 0);
  if (heldMinor > 0 && heldMinor >= lostMinor) return { ...seen, cause: "open-quotes" };
  return { ...seen, cause: lostMinor > 0 || grownMinor <= 0 ? "low-revenue" : "reserve-grew" };
}

/** c for each admitted quote then open, less the sales reported by then. In a long window, its last events stand for all. */
async function heldByOpenQuotes(
  streamId: number,
  { seq, atMs, book }: QuoteEvent,
  floorMinor: number,
  windowMs: number,
) {
  const [{ opened }] = await sql<{ opened: number }>("SELECT quote_seq_at($1, $2) AS opened", [
    streamId,
    atMs - windowMs + 1,
  ]);
  const from = Math.max(opened, seq - SAMPLE_EVENTS);
  const [{ open, salesMinor }] = await sql<{ open: number; salesMinor: number | null }>(
    `SELECT count(*) AS open, sum(price_minor) FILTER (WHERE seq IN (
         SELECT (body::json ->> 'quote')::bigint FROM events
         WHERE stream_id = $1 AND seq >= $2 AND seq < $3 AND type = 'outcome' AND strpos(body, '"bought":true') > 0))::float8 AS "salesMinor"
     FROM quotes WHERE stream_id = $1 AND seq >= $2 AND seq < $3 AND lane = 'admitted' AND book = $4`,
    [streamId, from, seq, book],
  );
  return open === 0 ? 0 : ((floorMinor * open - (salesMinor ?? 0)) * (seq - opened)) / (seq - from);
}
