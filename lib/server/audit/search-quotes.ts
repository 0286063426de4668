import type { QuoteState } from "@/lib/engine/counters";
import { minorPerMajor } from "@/lib/engine/money";
import type { Reason } from "@/lib/engine/reasons";
import { quoteId } from "@/lib/ledger/quote-id";
import { sql } from "../db/client";
import { readCursor, writeCursor } from "./cursor";
import { rangesFor, type QuoteFilters, type StreamRange } from "./quote-filters";
import type { DeployedProduct } from "./streams";

/** Price and outcome have no index, because each would slow serving. One search reads at most this many events' rows. */
const SCAN_EVENTS = 100_000;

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
  scanEvents?: number;
  /** These are personal, so whoever gives one must record the look-up or export. */
  customerId?: string;
  orderId?: string;
  withIds?: boolean;
}

export interface QuotePage {
  /** Newest first. */
  quotes: QuoteRow[];
  next: string | null;
  /** Set when the search stopped for its limit of reading, with the page not full: how far back it has looked. */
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
  const { after, limit = 50, scanEvents = SCAN_EVENTS, customerId, orderId } = options;
  const cursor = readCursor(after);
  const ranges = (await rangesFor(filters))
    .map((range) => ({ ...range, high: Math.min(range.high, cursor.get(range.streamId) ?? (after ? 0 : Infinity)) }))
    .filter(({ low, high }) => low < high);
  const isIndexed =
    (customerId ?? orderId) !== undefined ||
    (filters.reason !== "learned" && (filters.only ?? filters.lowest ?? filters.highest) === undefined);
  const reach = isIndexed ? Infinity : Math.ceil(scanEvents / ranges.length);
  const scans = [];
  for (const range of ranges)
    scans.push(await scanStream(range, Math.max(range.low, range.high - reach), filters, { ...options, limit }));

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

async function scanStream(
  range: StreamRange,
  floor: number,
  filters: QuoteFilters,
  options: SearchOptions & { limit: number },
) {
  const { limit, customerId, orderId, withIds } = options;
  const { low, high, ...product } = range;
  const values: unknown[] = [product.streamId, floor, high];
  const conditions = [filters.only ? ONLY[filters.only] : "true"];
  const require = (test: string, value: unknown) =>
    value !== undefined && conditions.push(`${test} $${values.push(value)}`);
  // Rounding to a thousandth first keeps 54.99 × 100 from landing just past 5499.
  const minor = (major?: number) => major && Math.round(major * minorPerMajor(product.currency) * 1_000) / 1_000;
  require("reason =", filters.reason);
  require("price_minor::float8 >=", minor(filters.lowest));
  require("price_minor::float8 <=", minor(filters.highest));
  require("order_id =", orderId);
  // Adding zero hides the primary key, which a planner with no statistics would walk instead of the index on orders.
  const stream = orderId === undefined ? "stream_id" : "stream_id + 0";
  const source = customerId === undefined ? "quotes" : `customer_quotes($1, $${values.push(customerId)})`;
  const ids = withIds ? `, customer_id AS "customerId", order_id AS "orderId"` : "";

  const rows = await sql<Omit<QuoteRow, "id" | "product">>(
    `SELECT ${QUOTE_COLUMNS} ${ids} FROM ${source} WHERE ${stream} = $1 AND seq >= $2 AND seq < $3 AND ${conditions.join(" AND ")}
     ORDER BY seq DESC LIMIT ${limit + 1}`,
    values,
  );
  const [edge] =
    floor > low && rows.length <= limit
      ? await sql<{ atMs: number }>(
          `SELECT at_ms AS "atMs" FROM quotes WHERE stream_id = $1 AND seq < $2 ORDER BY seq DESC LIMIT 1`,
          [product.streamId, floor],
        )
      : [];
  const quotes = rows.map((row) => ({ ...row, id: quoteId(product.streamId, row.seq), product }));
  return { range, floor, quotes, horizonMs: edge?.atMs ?? -Infinity };
}

/** Every page of `searchQuotes`. */
export async function* quotePages(filters: QuoteFilters, options: SearchOptions): AsyncGenerator<QuoteRow[]> {
  for (let after: string | null | undefined; after !== null;) {
    const { quotes, next } = await searchQuotes(filters, { ...options, after, limit: 1_000 });
    yield quotes;
    after = next;
  }
}
