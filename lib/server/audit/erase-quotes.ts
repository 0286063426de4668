import { sqlIn, type Transaction } from "../db/client";
import { changeDeployment } from "../deployments/change-deployment";
import { REFUND_RECEIPT } from "../streams/batch";

/**
 * Blanks the personal columns of a stream's quotes that meet `condition`, whose parameters start at $2, and records
 * the `erased` event that accounts for their absence from exports. Returns how many there were.
 */
export async function eraseQuotes(
  transaction: Transaction,
  { actorId, streamId }: { actorId: string; streamId: number },
  condition: string,
  values: unknown[],
): Promise<number> {
  // Taking the stream's lock first keeps a batch in flight from writing an order id or a receipt back.
  await changeDeployment(transaction, streamId, []);
  const erased = await sqlIn(transaction)<{ seq: number }>(
    `UPDATE quotes SET request_id = NULL, customer_id = NULL, order_id = NULL, subject = NULL
     WHERE stream_id = $1 AND subject IS NOT NULL AND ${condition} RETURNING seq`,
    [streamId, ...values],
  );
  if (erased.length === 0) return 0;
  const quotes = erased.map(({ seq }) => seq).sort((a, b) => a - b);
  await transaction.receipt.deleteMany({
    where: {
      streamId,
      quoteSeq: { gte: quotes[0], lte: quotes.at(-1), in: quotes },
      NOT: { key: { startsWith: REFUND_RECEIPT } },
    },
  });
  await changeDeployment(transaction, streamId, [{ type: "erased", actor: actorId, quotes }]);
  return quotes.length;
}
