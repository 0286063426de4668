import { customerKey } from "@/lib/logs/customer-key";
import type { LogTable } from "@/lib/logs/log-table";
import { loggingPolicySchema, type LoggingPolicyInput } from "@/lib/logs/logging-policy";
import { parseInput } from "@/lib/parse-input";
import { authorize, can, type Actor } from "../accounts/actor";
import { addPolicyVersion } from "../products/create-logging-policy";
import { readProduct } from "../products/queries";
import { governed } from "../streams/governance";
import { runTask } from "../workers/run-task";
import { beginLog } from "./begin-log";
import { finishLog } from "./finish-log";

export const LIVE_SOURCE = "The deployment's own quotes";

interface TableToStore {
  productKey: string;
  name: string;
  policy: LoggingPolicyInput;
  table: LogTable;
  /** One a row, so that a customer can be erased from this log too. */
  customerIds?: readonly (string | null)[];
  newestOfferMs?: number;
  /** Where the records came from, shown in place of a file format. */
  source?: string;
}

/** Stores records that are already in memory, such as a deployment's own quotes. The product is left as it is. */
export async function storeLog(actor: Actor, input: TableToStore): Promise<{ id: string }> {
  if (!can(actor, "certificates.issue")) authorize(actor, "products.write");
  const {
    productKey,
    name,
    table,
    customerIds,
    newestOfferMs = null,
    source: format = "Floorline's own records",
  } = input;
  const policy = parseInput(loggingPolicySchema, input.policy);
  const { id } = await governed(actor, async (transaction, record) => {
    const product = await readProduct(productKey, transaction);
    const version = await addPolicyVersion(transaction, record, actor, product, policy);
    return beginLog(transaction, record, actor, product, version, name);
  });
  const customers = customerIds ? Float64Array.from(customerIds, (customerId) => customerKey(customerId ?? "")) : null;
  const rejected = { count: 0, causes: [], kept: [] };
  const parsed = { table, customers, newestOfferMs, format, header: [], rejected, blocker: null };
  await finishLog(id, (pages) => runTask("packLog", { parsed, pages }, { transfer: [pages] }));
  return { id };
}
