import { DAY_MS, HOUR_MS } from "@/lib/durations";
import { isRefusal } from "@/lib/refusal";
import { SYSTEM } from "@/lib/server/accounts/actor";
import { atTime, now } from "@/lib/server/clock";
import { revealFinishedPeriods } from "@/lib/server/deployments/reveal-finished-periods";
import { settleDeployments } from "@/lib/server/deployments/settle-deployment";
import { drainJobs } from "@/lib/server/jobs/run-job";
import { queueDueRefits } from "@/lib/server/learning/queue-due-refits";
import { watchDeployments } from "@/lib/server/monitoring/watch-deployments";
import { reportOutcomes, reportRefund, serveQuotes } from "@/lib/server/serving/serve";
import type { SimulatedProduct } from "./simulated-product";
import { visits } from "./visits";

const REFUND_EVERY = 60;

/** Returns a function that serves the coming hour's shoppers in evenly spaced batches, the first at the present time. */
export function hourlyTraffic(product: SimulatedProduct, batches = 1): () => Promise<void> {
  const batchMs = HOUR_MS / batches;
  const serveBatch = batchTraffic(product, batchMs);
  return async () => {
    for (let batch = 0; batch < batches; batch++) await atTime(now() + batch * batchMs, serveBatch);
  };
}

function batchTraffic(product: SimulatedProduct, batchMs: number): () => Promise<void> {
  const nextVisit = visits(product, "past");
  let sales = 0;
  return async () => {
    const busyness = 1 + 0.5 * Math.sin((2 * Math.PI * now()) / DAY_MS - 2.5);
    const arrivals = Array.from(
      { length: Math.round((busyness * product.offersPerDay * batchMs) / DAY_MS) },
      nextVisit,
    );
    const quotes = (
      await serveQuotes(
        SYSTEM,
        arrivals.map((visit) => visit.request),
      )
    ).map((quote) => {
      if (isRefusal(quote)) throw quote;
      return quote;
    });
    const purchases = quotes.flatMap((quote, at) => arrivals[at].purchase(quote) ?? []);
    await reportOutcomes(SYSTEM, purchases);

    sales += purchases.length;
    if (sales < REFUND_EVERY) return;
    sales = 0;
    const { id, priceMinor } = quotes.filter((quote) => quote.id === purchases[0].quoteId)[0];
    await reportRefund(SYSTEM, { quoteId: id, refundId: id, amountMinor: priceMinor });
  };
}

/** Does what the background routines would have done by now. */
export async function catchUp(): Promise<void> {
  await settleDeployments();
  await revealFinishedPeriods();
  await watchDeployments();
  if (await queueDueRefits()) await drainJobs();
}
