import { z } from "zod";
import { levelName } from "@/lib/engine/features";
import { PAGE_ROWS } from "@/lib/logs/log-pages";
import { contextColumns, type LogTable } from "@/lib/logs/log-table";
import { recordAt, type PropensityRecord } from "@/lib/logs/propensity-record";
import { authorize, can, type Actor } from "../accounts/actor";
import { readReadyLog } from "./load-log";
import { pageCount, readPage } from "./pages";
import { LIVE_SOURCE } from "./store-log";

/** A filter that matches little gives up after about a million records, and says where to go on from. */
const MOST_PAGES_SEARCHED = 64;

export const recordFiltersSchema = z.object({
  outcome: z.enum(["bought", "refused"]).optional(),
  price: z.enum(["baseline", "other"]).optional(),
  offer: z.enum(["first", "later"]).optional(),
  level: z.string().max(200).optional().describe("A level of any category, such as north"),
  after: z.coerce.number().int().min(0).default(0).describe("`next` from the page before"),
  limit: z.coerce.number().int().min(1).max(1_000).default(50),
});
type Filters = z.output<typeof recordFiltersSchema>;

/** Whoever imports files may check how they were read. Records gathered from quotes are as private as the quotes. */
export function maySeeCustomers(actor: Actor, format: string): boolean {
  return can(actor, "audit.read") || (format !== LIVE_SOURCE && can(actor, "products.write"));
}

export async function listRecords(
  actor: Actor,
  logId: string,
  filters: Filters,
): Promise<{ records: PropensityRecord[]; next: number | null }> {
  const { log } = await readReadyLog(logId);
  const showsCustomers = maySeeCustomers(actor, JSON.parse(log.summary ?? "{}").format);
  if (!showsCustomers && filters.level) authorize(actor, "audit.read");
  const firstPage = Math.floor(filters.after / PAGE_ROWS);
  const endPage = Math.min(pageCount(log.rows), firstPage + MOST_PAGES_SEARCHED);

  const records: PropensityRecord[] = [];
  for (let page = firstPage; page < endPage; page++) {
    const table = await readPage(log, page);
    const matches = matcher(table, filters);
    for (const row of table.bought.keys()) {
      if (page * PAGE_ROWS + row < filters.after || !matches(row)) continue;
      if (records.length === filters.limit) return { records, next: page * PAGE_ROWS + row };
      records.push({ ...recordAt(table, row, page * PAGE_ROWS), ...(!showsCustomers && { features: {} }) });
    }
  }
  return { records, next: endPage < pageCount(log.rows) ? endPage * PAGE_ROWS : null };
}

function matcher(table: LogTable, { outcome, price, offer, level }: Filters): (row: number) => boolean {
  const categories = contextColumns(table)
    .filter((column) => column.type === "category")
    .map(({ codes, levels }) => ({ codes, code: levels.indexOf(levelName(level ?? "")) }));
  return (row) =>
    (!outcome || (table.bought[row] === 1) === (outcome === "bought")) &&
    (!price || (table.priceMinor[row] === table.baselineMinor[row]) === (price === "baseline")) &&
    (!offer || (table.first?.[row] !== 0) === (offer === "first")) &&
    (!level || categories.some(({ codes, code }) => codes[row] === code));
}
