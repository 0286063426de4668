import { plainCustomerId } from "@/lib/logs/customer-key";
import { findColumn } from "@/lib/logs/policy-columns";
import { db, sql } from "../db/client";
import { policyView } from "../products/queries";

/** A short id counts only as a whole cell. A longer one also as a word in a cell, since a broken row may have run its cells together. */
export function mentionTest(customerId: string): (cells: string[]) => boolean {
  const id = plainCustomerId(customerId);
  const asWord = new RegExp(`(?<![\\p{L}\\p{N}])${id.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}(?![\\p{L}\\p{N}])`, "u");
  return (cells) =>
    id !== "" && cells.some((cell) => (id.length < 6 ? plainCustomerId(cell) === id : asWord.test(cell)));
}

export async function findRejectionsMentioning(logId: string, customerId: string, run = sql) {
  const candidates = await run<{ row: number; reason: string; cells: string[] }>(
    "SELECT row, reason, cells::json FROM log_rejections WHERE log_id = $1 AND strpos(cells, $2) > 0 ORDER BY row",
    [logId, JSON.stringify(plainCustomerId(customerId)).slice(1, -1)],
  );
  const mentions = mentionTest(customerId);
  return candidates.filter(({ cells }) => mentions(cells));
}

/** The keys of the products that have a rejected row which mentions this customer. */
export async function findProductsRejecting(customerId: string): Promise<string[]> {
  const logs = await db().log.findMany({
    where: { rejectedRows: { gt: 0 } },
    select: { id: true, product: { select: { key: true } } },
  });
  const keys = [];
  for (const { id, product } of logs)
    if ((await findRejectionsMentioning(id, customerId)).length > 0) keys.push(product.key);
  return keys;
}

/** A customer's rows that imports rejected. Only the customer column counts, since these are handed to that customer. */
export async function findRejectedRows(customerId: string) {
  const id = plainCustomerId(customerId);
  const found = [];
  for (const log of await db().log.findMany({ where: { rejectedRows: { gt: 0 } }, include: { policy: true } })) {
    const { customerColumn } = policyView(log.policy).policy;
    if (!customerColumn) continue;
    const header: string[] = JSON.parse(log.summary ?? "{}").header ?? [];
    const place = findColumn(header, customerColumn);
    for (const { row, reason, cells } of await findRejectionsMentioning(log.id, id)) {
      if (plainCustomerId(cells[place] ?? "") === id)
        found.push({ logId: log.id, logName: log.name, row, reason, header, cells });
    }
  }
  return found;
}
