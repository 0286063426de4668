import { z } from "zod";
import { parseInput } from "@/lib/parse-input";
import { Refusal } from "@/lib/refusal";
import { authorize, type Actor } from "../accounts/actor";
import { nowDate } from "../clock";
import { db } from "../db/client";
import { identifierSchema } from "../serving/schemas";
import { governed } from "../streams/governance";

export const holdSchema = z
  .object({
    matter: z.string().trim().min(1).max(500),
    customerId: identifierSchema.optional(),
    productKey: identifierSchema.optional(),
  })
  .refine((hold) => !hold.customerId || !hold.productKey, {
    path: ["productKey"],
    error: "Name a customer or a product, not both",
  });

/** Stops erasure, on request and by age, of one customer, one product, or everything when neither is named. */
export async function placeHold(actor: Actor, input: z.input<typeof holdSchema>): Promise<string> {
  authorize(actor, "customers.erase");
  const hold = parseInput(holdSchema, input);
  const { customerId, productKey } = hold;
  return governed(actor, async (transaction, record) => {
    if (productKey && (await transaction.product.count({ where: { key: productKey } })) === 0) {
      throw new Refusal("not-found", `There is no product with the key "${productKey}"`, "productKey");
    }
    const { id } = await transaction.legalHold.create({ data: { ...hold, createdBy: actor.id, createdAt: nowDate() } });
    // The matter may name the customer, so it stays in the row, which goes when the hold does.
    await record("legal-hold.placed", `legal-hold:${id}`, {
      covers: customerId ? "customer" : productKey ? "product" : "everything",
      productKey,
    });
    return id;
  });
}

export async function releaseHold(actor: Actor, id: string): Promise<void> {
  authorize(actor, "customers.erase");
  await governed(actor, async (transaction, record) => {
    const { count } = await transaction.legalHold.deleteMany({ where: { id } });
    if (count === 0) throw new Refusal("not-found", "There is no such hold. It may have been released already");
    // Retention passed over what the hold covered, so it starts again from the oldest quote.
    await transaction.retentionCursor.deleteMany();
    await record("legal-hold.released", `legal-hold:${id}`);
  });
}

export function listHolds(actor: Actor) {
  authorize(actor, "audit.read");
  return db().legalHold.findMany({ orderBy: { createdAt: "desc" } });
}

export function coversProduct(
  hold: { customerId: string | null; productKey: string | null },
  productKey: string,
): boolean {
  return hold.customerId === null && (hold.productKey === null || hold.productKey === productKey);
}
