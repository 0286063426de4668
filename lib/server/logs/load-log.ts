import { placePage, PAGE_ROWS } from "@/lib/logs/log-pages";
import { contextColumns, emptyTable, tableArrays, withSortedLevels, type LogTable } from "@/lib/logs/log-table";
import { release } from "@/lib/logs/release";
import { Refusal } from "@/lib/refusal";
import { db } from "../db/client";
import { policyView } from "../products/queries";
import { pageCount, readPage, storedLayout } from "./pages";

/** Refuses a log that is still importing, or that failed. */
export async function readReadyLog(logId: string) {
  const found = await db().log.findUnique({ where: { id: logId }, include: { policy: true } });
  if (!found) throw new Refusal("not-found", "There is no such log");
  const { policy, hash, contextDigest, ...log } = found;
  if (log.status === "failed") throw new Refusal("conflict", `The log was not imported. ${log.failure}`);
  if (hash === null || contextDigest === null) throw new Refusal("conflict", "The log is still being imported");
  const times = { importedAtMs: log.createdAt.getTime(), newestOfferMs: log.newestOfferAt?.getTime() ?? null };
  return {
    log: { ...log, ...times, hash, contextDigest, policyVersion: policy.version },
    policy: policyView(policy).policy,
  };
}

/** The whole log, as it was imported apart from erasures. It is read a page at a time, so serving does not wait. */
export async function loadLog(logId: string, progress?: (share: number) => void) {
  const { log, policy } = await readReadyLog(logId);
  const erased = new Uint8Array(log.rows);
  const table: LogTable = { ...emptyTable(storedLayout(log), log.rows), erased };
  const pages = pageCount(log.rows);
  let nextPage = 0;
  // With two readers, one page is inflated while the next is fetched.
  const readOn = async () => {
    while (nextPage < pages) {
      const page = nextPage++;
      const records = await readPage(log, page);
      placePage(table, records, page * PAGE_ROWS);
      release(...tableArrays(records));
      progress?.(page / pages);
    }
  };
  await Promise.all([readOn(), readOn()]);

  for (const column of contextColumns(table)) {
    if (column.type === "category") column.levels = withSortedLevels(column, column.codes).levels;
  }
  if (!erased.includes(1)) table.erased = null;
  return { table, policy, log };
}
