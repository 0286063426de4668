import type { Transaction } from "../db/client";

/** By product: when live quotes last showed that the baseline earns less than was certified, unless that was dismissed. */
export async function staleSince(
  client: Transaction,
  productIds: string[],
): Promise<Map<string | null, number | undefined>> {
  const alarms = await client.alert.groupBy({
    by: ["productId"],
    where: { productId: { in: productIds }, kind: "stale-certificate", OR: [{ stopped: true }, { resolvedAt: null }] },
    _max: { raisedAt: true },
  });
  return new Map(alarms.map(({ productId, _max }) => [productId, _max.raisedAt?.getTime()]));
}
