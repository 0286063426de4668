import { z } from "zod";
import { Refusal } from "@/lib/refusal";
import { authorize, type Actor } from "../accounts/actor";
import { sqlIn } from "../db/client";
import { eraseLogRows, findCustomerRows } from "../logs/erase-log-rows";
import { findRejectionsMentioning } from "../logs/find-rejected-rows";
import { governed } from "../streams/governance";
import { eraseQuotes } from "./erase-quotes";

export const erasureSchema = z.object({
  quotes: z.int(),
  logRows: z.int(),
  optOutRemoved: z
    .boolean()
    .describe("Floorline no longer knows of their opt-out, so send `optOut` with any later quote"),
});

/** Removes all that is readable of a customer, in one transaction. Events hold only salted hashes, so every proof stands. */
export async function eraseCustomer(actor: Actor, customerId: string): Promise<z.infer<typeof erasureSchema>> {
  authorize(actor, "customers.erase");
  const loggedIn = (await findCustomerRows(customerId)).map((row) => row.productKey);
  const rejectedIn = (await findRejectionsMentioning(customerId)).map(({ log }) => log.product.key);
  return governed(actor, async (transaction, record) => {
    const quotedIn = await sqlIn(transaction)<{ streamId: number; key: string }>(
      `SELECT "streamId", key FROM "Deployment" JOIN "Product" product ON product.id = "productId"
       CROSS JOIN LATERAL (SELECT FROM customer_quotes("streamId", $1) LIMIT 1) quoted ORDER BY "streamId"`,
      [customerId],
    );
    const productKeys = [...new Set([...loggedIn, ...rejectedIn, ...quotedIn.map(({ key }) => key)])];
    const hold = await transaction.legalHold.findFirst({
      where: { OR: [{ customerId }, { customerId: null, productKey: null }, { productKey: { in: productKeys } }] },
    });
    if (hold)
      throw new Refusal("conflict", `Nothing was erased, because a legal hold covers this customer: ${hold.matter}`);

    // Logs come first because they are the slow part, and serving waits from the moment a stream is locked.
    const logRows = await eraseLogRows(transaction, customerId);
    let quotes = 0;
    for (const { streamId } of quotedIn) {
      quotes += await eraseQuotes(
        transaction,
        { actorId: actor.id, streamId },
        "seq = ANY(ARRAY(SELECT seq FROM customer_quotes($1, $2)))",
        [customerId],
      );
    }
    const optOutRemoved = (await transaction.optOut.deleteMany({ where: { customerId } })).count > 0;
    await record("customer.erased", "customer:unnamed", { quotes, logRows, optOutRemoved });
    return { quotes, logRows, optOutRemoved };
  });
}
