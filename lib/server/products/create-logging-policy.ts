import { z } from "zod";
import { canonicalJson, sha256Hex } from "@/lib/ledger/canonical";
import { withPolicyFeatures } from "@/lib/logs/feature-classes";
import { loggingPolicySchema, policyBaseline, type LoggingPolicy } from "@/lib/logs/logging-policy";
import { parseInput } from "@/lib/parse-input";
import { Refusal } from "@/lib/refusal";
import { authorize, type Actor } from "../accounts/actor";
import { nowDate } from "../clock";
import type { Transaction } from "../db/client";
import { governed, type Recorder } from "../streams/governance";
import { policyView, readProduct, type PolicyView, type ProductView } from "./queries";
import { changeProduct } from "./update-product";

const newPolicySchema = z.strictObject({
  productKey: z.string(),
  policy: loggingPolicySchema,
  /** Agrees to make the policy's baseline the product's, which voids the certificates for the old one. */
  changeBaseline: z.boolean().default(false),
});

/** A version is never edited. A policy that the product already has is returned as it is. */
export async function createLoggingPolicy(actor: Actor, input: z.input<typeof newPolicySchema>): Promise<PolicyView> {
  authorize(actor, "products.write");
  const { productKey, policy, changeBaseline } = parseInput(newPolicySchema, input);
  return governed(actor, async (transaction, record) =>
    adoptPolicy(transaction, record, actor, await readProduct(productKey, transaction), policy, changeBaseline),
  );
}

/** Adds the version, and gives the product the policy's features and baseline. */
export async function adoptPolicy(
  transaction: Transaction,
  record: Recorder,
  actor: Actor,
  product: ProductView,
  policy: LoggingPolicy,
  changeBaseline: boolean,
): Promise<PolicyView> {
  const version = await addPolicyVersion(transaction, record, actor, product, policy);
  const baseline = policyBaseline(policy);
  const differs = canonicalJson(baseline) !== canonicalJson(product.baseline);
  if (differs && !changeBaseline && (await transaction.certificate.count({ where: { productId: product.id } })) > 0) {
    const message =
      "This baseline is not the product's. Changing it voids the product's certificates and stops its deployment, which then serves the old baseline until it is launched again or retired. Confirm the change";
    throw new Refusal("conflict", message, "changeBaseline");
  }
  const features = withPolicyFeatures(product.features, policy.features);
  await changeProduct(transaction, record, product, { baseline, features });
  return version;
}

export async function addPolicyVersion(
  transaction: Transaction,
  record: Recorder,
  actor: Actor,
  { id: productId, key: productKey, currency }: ProductView,
  policy: LoggingPolicy,
): Promise<PolicyView> {
  if (policy.currency !== currency)
    throw new Refusal(
      "invalid",
      `The policy is in ${policy.currency}, but the product in ${currency}`,
      "policy.currency",
    );
  const body = canonicalJson(policy);
  const twin = await transaction.loggingPolicy.findFirst({ where: { productId, body } });
  if (twin) return policyView(twin);

  const version = (await transaction.loggingPolicy.count({ where: { productId } })) + 1;
  const data = { productId, version, body, createdBy: actor.id, createdAt: nowDate() };
  const row = await transaction.loggingPolicy.create({ data });
  await record("logging-policy.created", `logging-policy:${row.id}`, { productKey, version, hash: sha256Hex(body) });
  return policyView(row);
}
