import { customerKey, NO_CUSTOMER } from "@/lib/logs/customer-key";
import { findColumn } from "@/lib/logs/policy-columns";
import { db, sql } from "../db/client";
import { policyView } from "../products/queries";

/** A customer's rows that imports rejected. Only the customer column counts, since these are handed to that customer. */
export async function findRejectedRows(customerId: string) {
  const key = customerKey(customerId);
  if (key === NO_CUSTOMER) return [];
  const found = [];
  for (const log of await db().log.findMany({ where: { rejectedRows: { gt: 0 } }, include: { policy: true } })) {
    const { customerColumn } = policyView(log.policy).policy;
    if (!customerColumn) continue;
    const header: string[] = JSON.parse(log.summary ?? "{}").header ?? [];
    const place = findColumn(header, customerColumn);
    const mentions = await sql<{ row: number; reason: string; cells: string[] }>(
      "SELECT row, reason, cells::json FROM log_rejections WHERE log_id = $1 AND strpos(cells, $2) > 0 ORDER BY row",
      [log.id, JSON.stringify(customerId.trim()).slice(1, -1)],
    );
    for (const { row, reason, cells } of mentions) {
      if (customerKey(cells[place] ?? "") === key)
        found.push({ logId: log.id, logName: log.name, row, reason, header, cells });
    }
  }
  return found;
}
