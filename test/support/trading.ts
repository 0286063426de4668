import { randomUUID } from "node:crypto";
import { SYSTEM } from "@/lib/server/accounts/actor";
import { atTime } from "@/lib/server/clock";
import { settleDeployments } from "@/lib/server/deployments/settle-deployment";
import { watchDeployments } from "@/lib/server/monitoring/watch-deployments";
import { reportOutcomes, serveQuotes } from "@/lib/server/serving/serve";

export const reportPurchases = (quotes) =>
  reportOutcomes(
    SYSTEM,
    quotes.map(({ id }) => ({ quoteId: id, bought: true })),
  );

/** Quotes `customers` new customers, or those with the given ids, and returns the quotes of those who buy. */
export async function visit(product: string, customers: number | string[], features, buys): Promise<object[]> {
  const ids = Array.isArray(customers) ? customers : Array.from({ length: customers }, () => randomUUID());
  const requests = ids.map((customerId, index) => ({
    requestId: randomUUID(),
    product,
    customerId,
    features: features(index),
  }));
  const quotes = await serveQuotes(SYSTEM, requests);
  return quotes.filter((quote, index) => buys(quote, requests[index].features));
}

/** What the background routines would have done by then. */
export const settleAndWatch = (atMs: number) => atTime(atMs, () => settleDeployments().then(watchDeployments));
