import { z } from "zod";
import { parseInput } from "@/lib/parse-input";
import { authorize, type Actor } from "../accounts/actor";
import { nowDate } from "../clock";
import { identifierSchema } from "../serving/schemas";
import { governed } from "../streams/governance";

export const optOutSchema = z.object({ customerId: identifierSchema, optedOut: z.boolean() });

/** Applies to every product from the customer's next quote. The event leaves out who, because events are never erased. */
export async function setOptOut(actor: Actor, input: z.input<typeof optOutSchema>): Promise<{ changed: boolean }> {
  authorize(actor, "customers.opt-out");
  const { customerId, optedOut } = parseInput(optOutSchema, input);
  return governed(actor, async (transaction, record) => {
    const { count } = optedOut
      ? await transaction.optOut.createMany({ data: { customerId, createdAt: nowDate() }, skipDuplicates: true })
      : await transaction.optOut.deleteMany({ where: { customerId } });
    if (count > 0) await record(optedOut ? "opt-out.added" : "opt-out.removed", "opt-out:customer");
    return { changed: count > 0 };
  });
}
