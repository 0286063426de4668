import type { QuoteState } from "@/lib/engine/counters";
import { minorPerMajor } from "@/lib/engine/money";
import type { Reason } from "@/lib/engine/reasons";
import { quoteId } from "@/lib/ledger/quote-id";
import { sql } from "../db/client";
import { readCursor, writeCursor } from "./cursor";
import { rangesFor, type QuoteFilters, type StreamRange } from "./quote-filters";
import type { DeployedProduct } from "./streams";

/** Price and outcome have no index, because each would slow serving. So a search reads in steps, until its time is up. */
const STEP_EVENTS = 20_000;
const SEARCH_MS = 80;

export interface QuoteRow extends Pick<QuoteState, "seq" | "priceMinor" | "closesAtMs" | "outcome" | "refundedMinor"> {
  id: string;
  product: DeployedProduct;
  atMs: number;
  baselineMinor: number;
  reason: Reason;
  replacedBy: number | null;
  /** Only when the search asked for them. */
  customerId?: string | null;
  orderId?: string | null;
}

export interface SearchOptions {
  after?: string;
  limit?: number;
  stepEvents?: number;
  forMs?: number;
  /** These are personal, so whoever gives one must record the look-up or export. */
  customerId?: string;
  orderId?: string;
  withIds?: boolean;
}

export interface QuotePage {
  /** Newest first. */
  quotes: QuoteRow[];
  next: string | null;
  /** Set when the search stopped for time, with the page not full: how far back it has looked. */
  searchedToMs: number | null;
}

export const QUOTE_COLUMNS = `seq, at_ms AS "atMs", closes_at_ms AS "closesAtMs", price_minor AS "priceMinor",
  baseline_minor AS "baselineMinor", reason, outcome, refunded_minor AS "refundedMinor", replaced_by AS "replacedBy"`;

const ONLY = {
  bought: "outcome IN ('bought', 'late')",
  "paid-above-baseline": "outcome IN ('bought', 'late') AND price_minor > baseline_minor",
  refunded: "refunded_minor > 0",
  voided: "replaced_by IS NOT NULL",
};

export async function searchQuotes(filters: QuoteFilters, options: SearchOptions = {}): Promise<QuotePage> {
  const { limit = 50, forMs = SEARCH_MS } = options;
  const deadlineMs = performance.now() + forMs;
  const scope = await rangesFor(filters);
  const quotes: QuoteRow[] = [];
  for (let { after } = options; ;) {
    const step = await searchStep(scope, filters, { ...options, after, limit: limit - quotes.length });
    quotes.push(...step.quotes);
    if (step.searchedToMs === null || performance.now() >= deadlineMs) return { ...step, quotes };
    after = step.next as string;
  }
}

async function searchStep(
  scope: StreamRange[],
  filters: QuoteFilters,
  options: SearchOptions & { limit: number },
): Promise<QuotePage> {
  const { after, limit, stepEvents = STEP_EVENTS, customerId, orderId } = options;
  const cursor = readCursor(after);
  const ranges = scope
    .map((range) => ({ ...range, high: Math.min(range.high, cursor.get(range.streamId) ?? (after ? 0 : Infinity)) }))
    .filter(({ low, high }) => low < high);
  const isIndexed =
    (customerId ?? orderId) !== undefined ||
    (filters.reason !== "learned" && (filters.only ?? filters.lowest ?? filters.highest) === undefined);
  const reach = isIndexed ? Infinity : Math.ceil(stepEvents / ranges.length);
  const scans = await scanStreams(ranges, reach, filters, options);

  // Older rows wait for a later page, because a stream that stopped short may yet have newer ones.
  const horizonMs = Math.max(...scans.map((scan) => scan.horizonMs));
  const found = scans.flatMap((scan) => scan.quotes).filter((quote) => quote.atMs >= horizonMs);
  const quotes = found.sort((a, b) => b.atMs - a.atMs).slice(0, limit);

  const next = new Map<number, number>();
  for (const scan of scans) {
    const { streamId, low, high } = scan.range;
    const shown = quotes.filter((quote) => quote.product.streamId === streamId);
    const resumeAt = shown.length === scan.quotes.length ? scan.floor : (shown.at(-1)?.seq ?? high);
    if (resumeAt > low) next.set(streamId, resumeAt);
  }
  const stoppedShort = next.size > 0 && quotes.length < limit && Number.isFinite(horizonMs);
  return { quotes, next: next.size > 0 ? writeCursor(next) : null, searchedToMs: stoppedShort ? horizonMs : null };
}

/** One statement for all products, since a round trip for each would cost more than the reading. */
async function scanStreams(
  ranges: StreamRange[],
  reach: number,
  filters: QuoteFilters,
  { limit, customerId, orderId, withIds }: SearchOptions & { limit: number },
) {
  const wanted = ranges.map(({ streamId: stream, low, high, currency }) => {
    // Rounding to a thousandth first keeps 54.99 × 100 from landing just past 5499.
    const minor = (major?: number) => major && Math.round(major * minorPerMajor(currency) * 1_000) / 1_000;
    return {
      stream,
      low,
      floor: Math.max(low, high - reach),
      high,
      lowest: minor(filters.lowest),
      highest: minor(filters.highest),
    };
  });
  const values: unknown[] = [JSON.stringify(wanted)];
  const conditions = [
    // Adding zero hides the primary key, which a planner with no statistics would walk instead of the index on orders.
    orderId === undefined ? "stream_id = stream" : `stream_id + 0 = stream AND order_id = $${values.push(orderId)}`,
    filters.only && ONLY[filters.only],
    filters.reason && `reason = $${values.push(filters.reason)}`,
    filters.lowest !== undefined && "price_minor::float8 >= lowest",
    filters.highest !== undefined && "price_minor::float8 <= highest",
  ].filter(Boolean);
  const source = customerId === undefined ? "quotes" : `customer_quotes(stream, $${values.push(customerId)})`;
  const ids = withIds ? `, customer_id AS "customerId", order_id AS "orderId"` : "";

  const found = await sql<{ rows: Omit<QuoteRow, "id" | "product">[] | null; horizonMs: number | null }>(
    `SELECT rows, CASE WHEN floor > low AND count <= ${limit} THEN (
         SELECT at_ms FROM quotes WHERE stream_id = stream AND seq < floor ORDER BY seq DESC LIMIT 1) END AS "horizonMs"
     FROM ROWS FROM (json_to_recordset($1::text::json)
         AS (stream integer, low bigint, floor bigint, high bigint, lowest float8, highest float8)) WITH ORDINALITY,
       LATERAL (SELECT json_agg(page ORDER BY seq DESC) AS rows, count(*) FROM (
         SELECT ${QUOTE_COLUMNS} ${ids} FROM ${source} WHERE seq >= floor AND seq < high AND ${conditions.join(" AND ")}
         ORDER BY seq DESC LIMIT ${limit + 1}) page) scanned
     ORDER BY ordinality`,
    values,
  );
  return found.map(({ rows, horizonMs }, place) => {
    const { low, high, ...product } = ranges[place];
    const quotes = (rows ?? []).map((row) => ({ ...row, id: quoteId(product.streamId, row.seq), product }));
    return { range: ranges[place], floor: wanted[place].floor, quotes, horizonMs: horizonMs ?? -Infinity };
  });
}

/** Every page of `searchQuotes`. */
export async function* quotePages(filters: QuoteFilters, options: SearchOptions): AsyncGenerator<QuoteRow[]> {
  for (let after: string | null | undefined; after !== null;) {
    const { quotes, next } = await searchQuotes(filters, { ...options, after, limit: 1_000 });
    yield quotes;
    after = next;
  }
}
