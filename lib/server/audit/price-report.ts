import { dayOf, dayRange } from "@/lib/day-range";
import { DAY_MS } from "@/lib/durations";
import { REASONS, type Reason } from "@/lib/engine/reasons";
import { quoteId } from "@/lib/ledger/quote-id";
import { now } from "../clock";
import { sql } from "../db/client";
import { drawReport, type DrawReport } from "./draw-report";
import { rangesBetween, type StreamRange } from "./quote-filters";
import { listStarts } from "./read-quote";
import { emptyScan, scanPage, type Sums } from "./report-scan";

const PAGE_EVENTS = 4_000;
/** Smaller segments are left out, because an average over so few would give away one customer's data. */
export const LEAST_SEGMENT_QUOTES = 10;

export interface PriceReport {
  madeAtMs: number;
  reasons: ({ reason: Reason } & Record<
    | "quotes"
    | "sales"
    | "revenueMinor"
    | "salesAbove"
    | "aboveMinor"
    | "aboveNetMinor"
    | "belowMinor"
    | "offLadder"
    | "outsideCorridor",
    number
  >)[];
  draws: DrawReport[];
  /** The first few learned or random prices that were no rung. */
  offLadder: { quoteId: string; priceMinor: number }[];
  segments: {
    feature: string;
    level: string;
    quotes: number;
    meanPriceMinor: number;
    meanBaselineMinor: number;
    gapMinor: number;
  }[];
  lowest: { quoteId: string; priceMinor: number; atMs: number } | null;
}

export interface ReportPlan {
  range: StreamRange;
  /** The 30 days before `day`. */
  prior: StreamRange & { day: string };
}

export async function planReport(
  range: StreamRange,
  before: string | undefined,
  timeZone: string,
): Promise<ReportPlan> {
  const day = before ?? dayOf(now(), timeZone);
  const daysBefore = (count: number) => dayOf(Date.parse(day) - count * DAY_MS, "UTC");
  const [prior] = await rangesBetween([range], dayRange({ from: daysBefore(30), until: daysBefore(1) }, timeZone));
  return { range, prior: { ...prior, day } };
}

/** Reads every quote in the range, a short page at a time. */
export async function computeReport(
  { range, prior }: ReportPlan,
  progress: (share: number) => void = () => {},
): Promise<PriceReport> {
  const { streamId } = range;
  const starts = await listStarts(streamId);
  const scan = emptyScan();
  const draws: DrawReport[] = [];
  for (const [place, started] of starts.entries()) {
    const high = Math.min(range.high, starts[place + 1]?.seq ?? Infinity);
    Object.assign(scan, { totals: {}, drawn: new Map() });
    for (let from = Math.max(range.low, started.seq); from < high; from += PAGE_EVENTS) {
      await scanPage(scan, started.terms, [streamId, from, Math.min(high, from + PAGE_EVENTS)]);
      progress((from - range.low) / (range.high - range.low));
    }
    if (scan.drawn.size > 0 || scan.totals.expectedDraws > 0) draws.push(drawReport(started, scan));
  }
  return {
    madeAtMs: now(),
    reasons: REASONS.flatMap((reason) =>
      scan.reasons.has(reason) ? ({ reason, ...scan.reasons.get(reason) } as PriceReport["reasons"][number]) : [],
    ),
    draws,
    offLadder: scan.outside.map(({ seq, priceMinor }) => ({ quoteId: quoteId(streamId, seq), priceMinor })),
    segments: segmentRows(scan.segments),
    lowest: await lowestPrice(prior),
  };
}

function segmentRows(segments: Map<string, Sums>): PriceReport["segments"] {
  const rows = [...segments].map(([name, { quotes, priceMinor, baselineMinor }]) => {
    const [feature, level] = JSON.parse(name);
    return {
      feature: feature ?? "Jurisdiction",
      level,
      quotes,
      meanPriceMinor: priceMinor / quotes,
      meanBaselineMinor: baselineMinor / quotes,
    };
  });
  const shown = rows.filter(({ quotes }) => quotes >= LEAST_SEGMENT_QUOTES);
  const levels = new Map<string, number>();
  for (const { feature } of shown) levels.set(feature, (levels.get(feature) ?? 0) + 1);
  const cheapest = new Map(
    shown.toSorted((a, b) => b.meanPriceMinor - a.meanPriceMinor).map((row) => [row.feature, row.meanPriceMinor]),
  );
  return shown
    .filter(({ feature }) => levels.get(feature) !== 1)
    .map((row) => ({ ...row, gapMinor: row.meanPriceMinor - (cheapest.get(row.feature) ?? 0) }))
    .sort((a, b) => a.feature.localeCompare(b.feature) || b.meanPriceMinor - a.meanPriceMinor);
}

async function lowestPrice({ streamId, low, high }: StreamRange): Promise<PriceReport["lowest"]> {
  let lowest: PriceReport["lowest"] = null;
  for (let from = low; from < high; from += 5 * PAGE_EVENTS) {
    const [found] = await sql<{ seq: number; priceMinor: number; atMs: number }>(
      `SELECT seq, price_minor AS "priceMinor", at_ms AS "atMs" FROM quotes WHERE stream_id = $1 AND seq >= $2 AND seq < $3
       ORDER BY price_minor, seq LIMIT 1`,
      [streamId, from, Math.min(high, from + 5 * PAGE_EVENTS)],
    );
    if (!found || (lowest && lowest.priceMinor <= found.priceMinor)) continue;
    lowest = { quoteId: quoteId(streamId, found.seq), priceMinor: found.priceMinor, atMs: found.atMs };
  }
  return lowest;
}
