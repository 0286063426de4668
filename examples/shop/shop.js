import { randomUUID } from "node:crypto";
import { offerPage, receiptPage } from "./pages.js";

/** A request listener for a shop with one product. A real shop keeps its visitors and orders in a database. */
export function createShop(floorline, { product, features, ownPriceMinor, currency }) {
  const visitors = new Map();

  async function showOffer(visitor, message) {
    // The offer stays on the server, so the browser can never name its own price.
    visitor.offer = await floorline.price({
      product,
      customerId: visitor.id,
      features,
      jurisdiction: visitor.jurisdiction,
      optOut: visitor.optOut,
      baselineMinor: ownPriceMinor,
      fallbackMinor: ownPriceMinor,
    });
    visitor.offerId = randomUUID();
    return offerPage({ product, currency, message, ...visitor });
  }

  async function buy(visitor, offerId) {
    if (offerId !== visitor.offerId) return showOffer(visitor, "That page was out of date. Here is the current price.");
    visitor.offerId = null;
    const { priceMinor, quote } = visitor.offer;
    let isReportable = quote !== null;
    if (quote) {
      const check = await floorline.validate(quote.id, { priceMinor, customerId: visitor.id }).catch(() => null);
      // A quote takes one outcome. Another order in its window pays the same, unreported.
      isReportable = !check?.cause?.startsWith("already-");
      // With no answer, the price that was shown stands until it expires.
      const stands = check ? check.valid || !isReportable : Date.parse(quote.expiresAt) > Date.now();
      if (!stands) return showOffer(visitor, "That price is no longer available. Here is the current one.");
    }

    // A real shop charges priceMinor here, and queues the report with the order so that it survives an outage.
    const orderId = randomUUID();
    const purchase = isReportable && { quoteId: quote.id, customerId: visitor.id, bought: true, orderId };
    if (purchase) await floorline.reportOutcome(purchase).catch(console.error);
    return receiptPage({ product, currency, orderId, offer: visitor.offer });
  }

  function recognise(request, response) {
    const known = visitors.get(/(?:^|; )shopper=([\w-]+)/.exec(request.headers.cookie ?? "")?.[1]);
    if (known) return known;
    const visitor = { id: randomUUID(), jurisdiction: "US-NY", optOut: false };
    visitors.set(visitor.id, visitor);
    response.setHeader("Set-Cookie", `shopper=${visitor.id}; HttpOnly; SameSite=Lax; Path=/`);
    return visitor;
  }

  return async (request, response) => {
    const [path, query] = request.url.split("?");
    const html = { "Content-Type": "text/html; charset=utf-8", "Cache-Control": "no-store" };
    const route = `${request.method} ${path}`;
    if (route === "GET /") {
      const page = await showOffer(recognise(request, response));
      response.writeHead(200, html).end(page);
    } else if (route === "POST /buy") {
      const page = await buy(recognise(request, response), new URLSearchParams(query).get("offer") ?? "");
      response.writeHead(200, html).end(page);
    } else if (route === "POST /opt-out") {
      recognise(request, response).optOut = true;
      response.writeHead(303, { Location: "/" }).end();
    } else if (route === "POST /new-visitor") {
      response.writeHead(303, { Location: "/", "Set-Cookie": "shopper=; Max-Age=0; Path=/" }).end();
    } else response.writeHead(404).end();
  };
}
