import { CSV_CONTENT_TYPE, csvHeader, csvLines, type CsvCell } from "@/lib/csv";
import { dayRange } from "@/lib/day-range";
import { toMajor } from "@/lib/engine/money";
import { Refusal } from "@/lib/refusal";
import { authorize, type Actor } from "../accounts/actor";
import type { Download } from "../api/operation";
import { governed } from "../streams/governance";
import { EPISODE_CAUSES, listEpisodes } from "./forced-episodes";
import { governancePages, type GovernanceFilters } from "./governance-trail";
import { rangesFor, type QuoteFilters, type Scope } from "./quote-filters";
import { reportFor, type ReportQuery } from "./request-report";
import { quotePages } from "./search-quotes";

const iso = (atMs: number) => new Date(atMs).toISOString();

/** Records the export, then streams its pages. Callers check their filters first, since a begun download cannot refuse. */
async function csvDownload(
  actor: Actor,
  list: string,
  filters: object,
  names: string[],
  pages: AsyncIterable<CsvCell[][]> | CsvCell[][][],
): Promise<Download> {
  authorize(actor, "audit.read");
  await governed(actor, (_, record) => record("list.exported", `list:${list}`, { ...filters }));
  async function* body() {
    yield csvHeader(names);
    for await (const rows of pages) yield csvLines(rows);
  }
  return { contentType: CSV_CONTENT_TYPE, filename: `${list}.csv`, body: body() };
}

export async function exportQuotesCsv(actor: Actor, filters: QuoteFilters, customerId?: string): Promise<Download> {
  await rangesFor(filters);
  async function* pages() {
    for await (const quotes of quotePages(filters, { customerId, withIds: true })) {
      yield quotes.map(({ product: { key, currency }, ...quote }) => [
        ...[quote.id, key, iso(quote.atMs), quote.reason, currency],
        ...[quote.priceMinor, quote.baselineMinor, quote.refundedMinor].map((minor) => toMajor(minor, currency)),
        ...[quote.outcome, quote.replacedBy !== null, quote.customerId, quote.orderId],
      ]);
    }
  }
  const names = "quote product time reason currency price baseline refunded outcome voided customer order".split(" ");
  return csvDownload(actor, "quotes", { ...filters, oneCustomer: customerId !== undefined }, names, pages());
}

export async function exportGovernanceCsv(actor: Actor, filters: GovernanceFilters): Promise<Download> {
  dayRange(filters, filters.timeZone);
  async function* pages() {
    for await (const events of governancePages(filters)) {
      yield events.map(({ seq, atMs, type, subject, actor: { id, roles }, actorName, data }) => [
        ...[seq, iso(atMs), type, subject],
        ...[id, actorName, roles.join(" "), JSON.stringify(data)],
      ]);
    }
  }
  // What someone types as a search could be a customer's id, which must stay out of events.
  const { about, actor: by, kind, ...period } = filters;
  const names = "seq time type subject actor_id actor roles_then data".split(" ");
  return csvDownload(actor, "governance", { ...period, searched: (about ?? by ?? kind) !== undefined }, names, pages());
}

export async function exportEpisodesCsv(actor: Actor, scope: Scope): Promise<Download> {
  const ranges = await rangesFor(scope);
  async function* pages() {
    for (const range of ranges) {
      for (let before: number | null = Infinity; before !== null;) {
        const { episodes, next } = await listEpisodes(range, before);
        yield episodes.map((episode) => [
          ...[
            range.key,
            iso(episode.fromMs),
            iso(episode.untilMs),
            episode.quotes,
            episode.continues,
            episode.firstQuoteId,
          ],
          ...[
            EPISODE_CAUSES[episode.cause],
            toMajor(episode.coverMinor, range.currency),
            toMajor(episode.reserveMinor, range.currency),
          ],
        ]);
        before = next;
      }
    }
  }
  const names = "product from until quotes continues_in_next_row first_quote cause budget reserve".split(" ");
  return csvDownload(actor, "forced-episodes", scope, names, pages());
}

export async function exportReportCsv(
  actor: Actor,
  query: ReportQuery,
  table: "reasons" | "draws" | "segments",
): Promise<Download> {
  const answer = await reportFor(query);
  if ("jobId" in answer)
    throw new Refusal("conflict", `The report is being made. Ask again when job ${answer.jobId} is done`);
  const { report, plan } = answer;
  const major = (minor: number) => toMajor(minor, plan.range.currency);
  const [names, rows] = {
    reasons: [
      "reason quotes sales revenue sales_above_baseline paid_above_baseline outside_corridor off_ladder",
      report.reasons.map((row) => [
        row.reason,
        row.quotes,
        row.sales,
        major(row.revenueMinor),
        row.salesAbove,
        major(row.aboveMinor),
        row.outsideCorridor,
        row.offLadder,
      ]),
    ] as const,
    draws: [
      "revision price drawn expected",
      report.draws.flatMap(({ revisionHash, rungs }) =>
        rungs.map((rung) => [revisionHash, major(rung.priceMinor), rung.drawn, rung.expected]),
      ),
    ] as const,
    segments: [
      "input segment quotes average_price average_baseline above_cheapest",
      report.segments.map((row) => [
        row.feature,
        row.level,
        row.quotes,
        ...[row.meanPriceMinor, row.meanBaselineMinor, row.gapMinor].map(major),
      ]),
    ] as const,
  }[table];
  return csvDownload(actor, table, query, names.split(" "), [rows]);
}
