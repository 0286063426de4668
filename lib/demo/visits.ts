import { seededRandom, type Random } from "@/lib/numeric/random";
import { simulatedShopper, type SimulatedProduct } from "./simulated-product";

const JURISDICTIONS = ["US-NY", "US-TX", "US-TX", "US-CA", "US-CA", "US-WA", "DE", "GB"];
const RETURNING_SHARE = 0.08;
const OPT_OUT_SHARE = 0.004;

/** An endless line of shoppers, a few of whom come back. Ids are unique to the product and `run`. */
export function visits(product: SimulatedProduct, run: string) {
  const arrivals: Random = seededRandom(`${product.key} ${run}`);
  let count = 0;
  return () => {
    const visit = ++count;
    const person = arrivals() < RETURNING_SHARE ? Math.ceil(arrivals() * visit) : visit;
    const customerId = `${product.key}-${run}-${person}`;
    const traits = seededRandom(customerId);
    const { features, buysAt } = simulatedShopper(product, traits);
    const jurisdiction = JURISDICTIONS[Math.floor(traits() * JURISDICTIONS.length)];
    const optOut = traits() < OPT_OUT_SHARE;
    return {
      request: { requestId: `${run}-${visit}`, product: product.key, customerId, features, jurisdiction, optOut },
      /** The purchase to report for a quote, or null for a refusal. */
      purchase: (quote: { id: string; price: number }) =>
        buysAt(quote.price)
          ? { quoteId: quote.id, customerId, bought: true, orderId: quote.id.replace("q", "order") }
          : null,
    };
  };
}
