import { randomUUID } from "node:crypto";

/** Asks the server for a new customer's quote, on a product made from the sample log. */
export async function fetchQuote(
  site: { url: string; seeded: { key: string; product: { key: string } } },
  fields = {},
) {
  const features = { region: "west", basket: 80, member: true };
  const response = await fetch(`${site.url}/api/v1/quotes`, {
    method: "POST",
    headers: { "content-type": "application/json", authorization: `Bearer ${site.seeded.key}` },
    body: JSON.stringify({
      requestId: randomUUID(),
      customerId: randomUUID(),
      product: site.seeded.product.key,
      features,
      ...fields,
    }),
  });
  return response.json();
}
