import type { ExampleRequest } from "./example-request";

export const LANGUAGES = { curl: "curl", node: "Node.js", python: "Python", shop: "Example shop" } as const;
export type Language = keyof typeof LANGUAGES;

export interface Snippet {
  label: string;
  code: string;
}

const CUSTOMER_ID = "test-customer";
const SHOW = "1. Show the price and its notice";
const PAY = "2. In the same file, for when the customer pays";
const shellQuoted = (text: string) => `'${text.replaceAll("'", `'\\''`)}'`;
const indented = (value: unknown, spaces: number) =>
  JSON.stringify(value, null, 2).replaceAll("\n", `\n${" ".repeat(spaces)}`);

/** Each reads its key from FLOORLINE_API_KEY. A sale credits the budget, so none reports one without a real order's id. */
export function snippetsFor(language: Language, url: string, example: ExampleRequest): Snippet[] {
  return { curl, node, python, shop }[language](url, example);
}

function curl(url: string, { product, features, ownPriceMinor, sendsBaseline }: ExampleRequest): Snippet[] {
  // The shell fills in the body, so whatever it would expand in a feature's name or level is escaped.
  const post = (label: string, path: string, fields: string[]) => ({
    label,
    code: `curl -sS "${url}/api/v1/${path}" \\
  -H "Authorization: Bearer $FLOORLINE_API_KEY" \\
  -H "Content-Type: application/json" -d @- <<JSON
{
  ${[`"customerId": "${CUSTOMER_ID}"`, ...fields].join(",\n  ")}
}
JSON`,
  });
  return [
    post("1. Get a price", "quotes", [
      '"requestId": "test-$(date +%s)"',
      `"product": "${product}"`,
      '"jurisdiction": "US-NY"',
      ...(sendsBaseline ? [`"baselineMinor": ${ownPriceMinor}`] : []),
      `"features": ${indented(features, 2).replace(/[\\$`]/g, "\\$&")}`,
    ]),
    post("2. Check it before charging. Set QUOTE_ID and PRICE_MINOR from the answer", "quotes/$QUOTE_ID/validate", [
      '"priceMinor": ${PRICE_MINOR:?}',
    ]),
    post("3. Report a real purchase. Set ORDER_ID", "outcomes", [
      '"quoteId": "$QUOTE_ID"',
      '"bought": true',
      '"orderId": "${ORDER_ID:?}"',
    ]),
    post("4. Report a refund. Set REFUND_ID", "refunds", [
      '"quoteId": "$QUOTE_ID"',
      '"refundId": "${REFUND_ID:?}"',
      '"amountMinor": $PRICE_MINOR',
    ]),
  ];
}

function node(url: string, { product, features, ownPriceMinor, sendsBaseline }: ExampleRequest): Snippet[] {
  const code = `import { createClient } from "floorline/client";

const floorline = createClient({
  url: "${url}",
  apiKey: process.env.FLOORLINE_API_KEY,
});
const customerId = "${CUSTOMER_ID}";

// On any failure this gives your own price, with no quote.
const { priceMinor, notice, quote } = await floorline.price({
  product: ${JSON.stringify(product)},
  customerId,
  jurisdiction: "US-NY",
  features: ${indented(features, 2)},${sendsBaseline ? `\n  baselineMinor: ${ownPriceMinor},` : ""}
  fallbackMinor: ${ownPriceMinor},
});
console.log(priceMinor, notice, quote?.id);`;
  const pay = `// charge must take each order only once, however often it is called.
export async function pay(orderId, charge) {
  if (!quote) return charge(orderId, priceMinor);
  // With no answer, the price that was shown stands.
  const payment = { priceMinor, customerId };
  const check = await floorline.validate(quote.id, payment).catch(() => null);
  // A quote takes one outcome. Another order in its window pays the same, unreported.
  if (check?.cause?.startsWith("already-")) return charge(orderId, priceMinor);
  if (check?.valid === false) throw new Error(\`Show a new price: \${check.cause}\`);
  await charge(orderId, priceMinor);
  const purchase = { quoteId: quote.id, customerId, bought: true, orderId };
  await floorline.reportOutcome(purchase);
}`;
  return [
    { label: `${SHOW}: checkout.mjs, in a project with the floorline package`, code },
    { label: PAY, code: pay },
  ];
}

function python(url: string, { product, features, ownPriceMinor, sendsBaseline }: ExampleRequest): Snippet[] {
  const literal = (value: unknown) => (value === true ? "True" : JSON.stringify(value));
  const entries = Object.entries(features).map(([name, value]) => `\n            ${literal(name)}: ${literal(value)},`);
  const code = `import json, logging, os, urllib.request, uuid

def post(path, body):
    url = "${url}/api/v1/" + path
    request = urllib.request.Request(url, json.dumps(body).encode(), {
        "Authorization": "Bearer " + os.environ["FLOORLINE_API_KEY"],
        "Content-Type": "application/json",
    })
    with urllib.request.urlopen(request, timeout=1) as response:
        return json.load(response)

customer_id = "${CUSTOMER_ID}"
try:
    quote = post("quotes", {
        "requestId": str(uuid.uuid4()),
        "product": ${literal(product)},
        "customerId": customer_id,
        "jurisdiction": "US-NY",
        "features": {${entries.join("")}
        },${sendsBaseline ? `\n        "baselineMinor": ${ownPriceMinor},` : ""}
    })
except OSError as error:
    logging.warning("Using our own price: %s", error)
    quote = {"id": None, "priceMinor": ${ownPriceMinor}, "notice": None}
print(quote["priceMinor"], quote["notice"], quote["id"])`;
  const pay = `# charge must take each order only once, however often it is called.
def pay(order_id, charge):
    if quote["id"] is None:
        return charge(order_id, quote["priceMinor"])
    payment = {"priceMinor": quote["priceMinor"], "customerId": customer_id}
    try:
        check = post(f"quotes/{quote['id']}/validate", payment)
    except OSError:
        check = {"valid": True}  # With no answer, the price that was shown stands.
    if check.get("cause") in ("already-bought", "already-refused"):
        # A quote takes one outcome. Another order in its window pays the same, unreported.
        return charge(order_id, quote["priceMinor"])
    if not check["valid"]:
        raise ValueError("Show a new price: " + check["cause"])
    charge(order_id, quote["priceMinor"])
    post("outcomes", {
        "quoteId": quote["id"],
        "customerId": customer_id,
        "bought": True,
        "orderId": order_id,
    })`;
  return [
    { label: `${SHOW}: checkout.py`, code },
    { label: PAY, code: pay },
  ];
}

function shop(url: string, { product, currency, features, ownPriceMinor }: ExampleRequest): Snippet[] {
  const code = `FLOORLINE_URL=${url} \\
SHOP_PRODUCT=${product} SHOP_PRICE_MINOR=${ownPriceMinor} SHOP_CURRENCY=${currency} \\
SHOP_FEATURES=${shellQuoted(JSON.stringify(features))} \\
node examples/shop/server.js`;
  return [{ label: "From Floorline's folder. Its Buy button reports a sale, so use it on a trial product", code }];
}
