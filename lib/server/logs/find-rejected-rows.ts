import { customerKey, NO_CUSTOMER } from "@/lib/logs/customer-key";
import { findColumn } from "@/lib/logs/policy-columns";
import { db } from "../db/client";
import { policyView } from "../products/queries";

/** A customer's rows that imports rejected. Only the customer column counts, since these are handed to that customer. */
export async function findRejectedRows(customerId: string) {
  const key = customerKey(customerId);
  if (key === NO_CUSTOMER) return [];
  const mentions = await db().logRejection.findMany({
    where: {
      cells: {
        contains: JSON.stringify(customerId.trim())
          .slice(1, -1)
          .replace(/[\\%_]/g, "\\$&"),
      },
    },
    include: { log: { include: { policy: true } } },
  });
  return mentions.flatMap(({ log, row, reason, cells: text }) => {
    const { customerColumn } = policyView(log.policy).policy;
    const header: string[] = JSON.parse(log.summary ?? "{}").header ?? [];
    const cells: string[] = JSON.parse(text ?? "[]");
    const isTheirs = customerColumn && customerKey(cells[findColumn(header, customerColumn)] ?? "") === key;
    return isTheirs ? { logId: log.id, logName: log.name, row, reason, header, cells } : [];
  });
}
