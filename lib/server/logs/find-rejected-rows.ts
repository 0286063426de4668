import { plainCustomerId } from "@/lib/logs/customer-key";
import { findColumn } from "@/lib/logs/policy-columns";
import { db, sqlIn, type Transaction } from "../db/client";
import { policyView } from "../products/queries";

/**
 * Gives a test of whether cells mention a customer. A long id counts as a word in any cell, since a broken row may have
 * run its cells together. A short one could be a price or an outcome, so it must be the whole of the row's `customer`
 * cell, or of any cell where that is unknown.
 */
export function mentionTest(customerId: string): (row: { cells: string[]; customer?: string }) => boolean {
  const id = plainCustomerId(customerId);
  const asWord = new RegExp(`(?<![\\p{L}\\p{N}])${id.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}(?![\\p{L}\\p{N}])`, "u");
  return ({ cells, customer }) =>
    id.length >= 6
      ? cells.some((cell) => asWord.test(cell))
      : id !== "" && (customer === undefined ? cells : [customer]).some((cell) => plainCustomerId(cell) === id);
}

/** The rows that imports rejected and that mention a customer, in one log or in all. */
export async function findRejectionsMentioning(customerId: string, logId?: string, client: Transaction = db()) {
  const mentions = mentionTest(customerId);
  const where = logId ? { id: logId } : { rejectedRows: { gt: 0 } };
  const found = [];
  for (const log of await client.log.findMany({
    where,
    include: { policy: true, product: { select: { key: true } } },
  })) {
    const { customerColumn } = policyView(log.policy).policy;
    const header: string[] = JSON.parse(log.summary ?? "{}").header ?? [];
    const place = customerColumn ? findColumn(header, customerColumn) : -1;
    const candidates = await sqlIn(client)<{ row: number; reason: string; text: string }>(
      "SELECT row, reason, cells AS text FROM log_rejections WHERE log_id = $1 AND strpos(cells, $2) > 0 ORDER BY row",
      [log.id, JSON.stringify(plainCustomerId(customerId)).slice(1, -1)],
    );
    for (const { row, reason, text } of candidates) {
      const cells: string[] = JSON.parse(text);
      const customer = cells.length === header.length ? cells[place] : undefined;
      if (mentions({ cells, customer })) found.push({ log, header, place, row, reason, cells, customer });
    }
  }
  return found;
}

/** A customer's rows that imports rejected. Only the customer column counts, since these are handed to that customer. */
export async function findRejectedRows(customerId: string) {
  return (await findRejectionsMentioning(customerId))
    .filter(({ cells, place }) => plainCustomerId(cells[place] ?? "") === plainCustomerId(customerId))
    .map(({ log, row, reason, header, cells }) => ({ logId: log.id, logName: log.name, row, reason, header, cells }));
}
