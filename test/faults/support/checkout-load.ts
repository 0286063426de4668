import { setTimeout as sleep } from "node:timers/promises";
import { simulatedShopper } from "@/lib/demo/simulated-product";
import { seededRandom } from "@/lib/numeric/random";

const SHOPPERS = 12;
const MAX_VISITS = 20_000;
const MAX_TRIES = 600;

/**
 * Shoppers who keep asking until they are answered, as a careful checkout would. Some come back within their window,
 * some outcomes are sent twice, and some are sent late. What was acknowledged is kept for the checker.
 */
export function startCheckoutLoad(urls: string[], key: string, product, seed: string) {
  const acknowledged = { quotes: new Map(), outcomes: new Map(), refunds: new Set(), failures: 0, surprises: [] };
  const pending = [];
  let visits = 0;
  let stopping = false;

  async function post(random, path, body) {
    for (let tries = 0; tries < MAX_TRIES; tries++) {
      try {
        const response = await fetch(`${urls[Math.floor(random() * urls.length)]}/api/v1/${path}`, {
          method: "POST",
          headers: { authorization: `Bearer ${key}`, "content-type": "application/json" },
          body: JSON.stringify(body),
          signal: AbortSignal.timeout(30_000),
        });
        const reply = await response.json();
        if (response.ok) return reply;
        if (response.status !== 503) return void acknowledged.surprises.push({ path, ...reply });
      } catch {
        // The server is down or was cut off. The same request is sent again.
      }
      acknowledged.failures++;
      await sleep(100);
    }
    acknowledged.surprises.push({ path, detail: "Never answered" });
  }

  async function report(random, quote, bought) {
    for (let copies = random() < 0.3 ? 2 : 1; copies > 0; copies--) {
      if (await post(random, "outcomes", { quoteId: quote.id, bought })) acknowledged.outcomes.set(quote.id, bought);
    }
    const refund = { quoteId: quote.id, refundId: quote.id, amountMinor: 100 };
    if (bought && random() < 0.05 && (await post(random, "refunds", refund))) acknowledged.refunds.add(quote.id);
  }

  async function shop(random) {
    while (!stopping && visits < MAX_VISITS) {
      const visit = visits++;
      const customer = random() < 0.3 ? Math.max(0, visit - Math.floor(random() * 20)) : visit;
      const { features, buysAt } = simulatedShopper(product, seededRandom(`${seed} customer ${customer}`));
      const request = {
        requestId: `request-${visit}`,
        product: product.key,
        customerId: `customer-${customer}`,
        features,
      };
      const quote = await post(random, "quotes", request);
      if (!quote) continue;
      acknowledged.quotes.set(request.requestId, { ...quote, customerId: request.customerId });

      const bought = buysAt(quote.price);
      if (random() < 0.02) pending.push(sleep(product.windowMs + 200).then(() => report(random, quote, bought)));
      else if (bought || random() < 0.5) await report(random, quote, bought);
      await sleep(10);
    }
  }

  const shoppers = Array.from({ length: SHOPPERS }, (_, index) => shop(seededRandom(`${seed} shopper ${index}`)));
  return {
    /** Resolves once this many more quotes have been answered. */
    async served(count: number) {
      const target = acknowledged.quotes.size + count;
      for (let waits = 0; acknowledged.quotes.size < target; waits++) {
        if (waits > 3_000) throw new Error(`Serving did not recover: ${JSON.stringify(acknowledged.surprises[0])}`);
        await sleep(20);
      }
    },
    async finish() {
      stopping = true;
      await Promise.all(shoppers);
      await Promise.all(pending);
      return acknowledged;
    },
  };
}
