import type { Actor } from "../accounts/actor";
import { nowDate } from "../clock";
import type { Transaction } from "../db/client";
import type { PolicyView, ProductView } from "../products/queries";
import type { Recorder } from "../streams/governance";

/** Adds a log that has no records yet. A file's name may name a person, so the event leaves it out. */
export async function beginLog(
  transaction: Transaction,
  record: Recorder,
  actor: Actor,
  product: ProductView,
  policy: PolicyView,
  name: string,
): Promise<{ id: string }> {
  const data = { productId: product.id, policyId: policy.id, name, createdBy: actor.id, createdAt: nowDate() };
  const { id } = await transaction.log.create({ data });
  await record("log.submitted", `log:${id}`, { productKey: product.key, policyVersion: policy.version });
  return { id };
}
