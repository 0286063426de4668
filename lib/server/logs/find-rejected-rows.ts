import { plainCustomerId } from "@/lib/logs/customer-key";
import { findColumn } from "@/lib/logs/policy-columns";
import { db, sql } from "../db/client";
import { policyView } from "../products/queries";

/** The rejected rows of one log that hold this plain id anywhere in their text. */
export function findRejectionsMentioning(logId: string, id: string, run = sql) {
  return run<{ row: number; reason: string; cells: string[] }>(
    "SELECT row, reason, cells::json FROM log_rejections WHERE log_id = $1 AND strpos(cells, $2) > 0 ORDER BY row",
    [logId, JSON.stringify(id).slice(1, -1)],
  );
}

/** A customer's rows that imports rejected. Only the customer column counts, since these are handed to that customer. */
export async function findRejectedRows(customerId: string) {
  const id = plainCustomerId(customerId);
  if (id === "") return [];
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
