import type { z } from "zod";
import { classedFeatureSchema, type ClassedFeature } from "@/lib/engine/features";
import { canonicalJson } from "@/lib/ledger/canonical";
import { parseInput } from "@/lib/parse-input";
import { Refusal } from "@/lib/refusal";
import { authorize, type Actor } from "../accounts/actor";
import type { Transaction } from "../db/client";
import { governed, type Recorder } from "../streams/governance";
import { productFieldsSchema, storedPricing } from "./product-fields";
import { productView, readProduct, type ProductView } from "./queries";

export const productChangesSchema = productFieldsSchema.partial();

/** A changed baseline voids the product's certificates and approvals, which name the baseline that they are for. */
export async function updateProduct(
  actor: Actor,
  { key, ...input }: { key: string } & z.input<typeof productChangesSchema>,
): Promise<ProductView> {
  authorize(actor, "products.write");
  const changes = parseInput(productChangesSchema, input);
  return governed(actor, async (transaction, record) =>
    changeProduct(transaction, record, await readProduct(key, transaction), changes),
  );
}

/** Changes one feature's class, and leaves the others as they are at that moment. */
export async function classifyFeature(
  actor: Actor,
  { key, ...input }: { key: string } & Omit<ClassedFeature, "type">,
): Promise<ProductView> {
  authorize(actor, "products.write");
  const change = parseInput(classedFeatureSchema.omit({ type: true }), input);
  return governed(actor, async (transaction, record) => {
    const product = await readProduct(key, transaction);
    if (!product.features.some(({ name }) => name === change.name))
      throw new Refusal("not-found", `The product has no feature "${change.name}"`);
    const features = product.features.map((feature) =>
      feature.name === change.name ? { ...feature, ...change } : feature,
    );
    return changeProduct(transaction, record, product, { features });
  });
}

/** Records each field's old and new value. Changing nothing records nothing. */
export async function changeProduct(
  transaction: Transaction,
  record: Recorder,
  before: ProductView,
  changes: z.output<typeof productChangesSchema>,
): Promise<ProductView> {
  const { features = before.features, baseline = before.baseline } = changes;
  const data = { ...changes, ...storedPricing(before.currency, features, baseline) };
  const after = productView(await transaction.product.update({ where: { id: before.id }, data }));

  const changed = productFieldsSchema
    .keyof()
    .options.filter((field) => canonicalJson(before[field]) !== canonicalJson(after[field]))
    .map((field) => [field, { from: before[field], to: after[field] }]);
  if (changed.length > 0) {
    await record("product.updated", `product:${before.key}`, {
      productKey: before.key,
      ...Object.fromEntries(changed),
    });
  }
  return after;
}
