import { z } from "zod";
import { HOUR_MS } from "@/lib/durations";
import { currencySchema } from "@/lib/engine/money";
import { withPolicyFeatures } from "@/lib/logs/feature-classes";
import { loggingPolicySchema, policyBaseline } from "@/lib/logs/logging-policy";
import { parseInput } from "@/lib/parse-input";
import { Refusal } from "@/lib/refusal";
import { authorize, type Actor } from "../accounts/actor";
import { nowDate } from "../clock";
import { governed } from "../streams/governance";
import { addPolicyVersion } from "./create-logging-policy";
import { productFieldsSchema, productKeySchema, storedPricing } from "./product-fields";
import { productView, type ProductView } from "./queries";

const fields = productFieldsSchema.shape;

export const newProductSchema = z.strictObject({
  key: productKeySchema,
  name: fields.name,
  policy: loggingPolicySchema.optional().describe("Becomes version 1, and gives the currency, baseline and features"),
  currency: currencySchema.optional(),
  baseline: fields.baseline.optional(),
  features: fields.features.default([]),
  unitCostMinor: fields.unitCostMinor.default(null),
  offersPerDay: fields.offersPerDay.default(1_000),
  windowMs: fields.windowMs.default(HOUR_MS),
  simulated: z.boolean().default(false),
});

export async function createProduct(actor: Actor, input: z.input<typeof newProductSchema>): Promise<ProductView> {
  authorize(actor, "products.write");
  const { policy, ...given } = parseInput(newProductSchema, input);
  const currency = given.currency ?? policy?.currency;
  const baseline = policy ? policyBaseline(policy) : given.baseline;
  if (!currency) throw new Refusal("invalid", "Give a currency, or a logging policy", "currency");
  if (!baseline) throw new Refusal("invalid", "Give a baseline, or a logging policy", "baseline");
  if (policy && given.baseline) throw new Refusal("invalid", "Give a baseline or a policy, not both", "baseline");
  const pricing = storedPricing(currency, withPolicyFeatures(given.features, policy?.features ?? []), baseline);

  return governed(actor, async (transaction, record) => {
    if (await transaction.product.count({ where: { key: given.key } }))
      throw new Refusal("conflict", `There is already a product with the key "${given.key}"`, "key");
    const data = { ...given, currency, ...pricing, createdBy: actor.id, createdAt: nowDate() };
    const product = productView(await transaction.product.create({ data }));
    const { id, createdAtMs, key: productKey, ...facts } = product;
    await record("product.created", `product:${productKey}`, { productKey, ...facts });
    if (policy) await addPolicyVersion(transaction, record, actor, product, policy);
    return product;
  });
}
