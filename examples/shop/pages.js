const escape = (text) => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

function money({ priceMinor, quote }, ownCurrency) {
  const format = new Intl.NumberFormat("en", { style: "currency", currency: quote?.currency ?? ownCurrency });
  return format.format(quote?.price ?? priceMinor / 10 ** format.resolvedOptions().maximumFractionDigits);
}

const button = (action, label, look = "link") =>
  `<form method="post" action="${action}"><button class="${look}">${label}</button></form>`;

export function offerPage({ product, currency, offer, offerId, message }) {
  const source = offer.quote ? `Quote ${offer.quote.id}, reason: ${offer.quote.reason}` : "The shop's own price";
  return page(`
    <h1>${escape(product)}</h1>
    ${message ? `<p role="alert">${escape(message)}</p>` : ""}
    <p class="price">${money(offer, currency)}</p>
    ${offer.notice ? `<p role="note">${escape(offer.notice)}</p>` : ""}
    ${button(`/buy?offer=${offerId}`, "Buy", "primary")}
    ${offer.quote?.personalised ? button("/opt-out", "Show the standard price") : ""}
    <footer>${escape(source)} ${button("/new-visitor", "Come back as a new visitor")}</footer>`);
}

export function receiptPage({ product, currency, orderId, offer }) {
  return page(`
    <h1>Thank you</h1>
    <p>You bought ${escape(product)} for <strong>${money(offer, currency)}</strong>. No money changed hands.</p>
    <footer>Order ${orderId} ${button("/new-visitor", "Come back as a new visitor")}</footer>`);
}

const page = (content) => `<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Floorline example shop</title>
<style>
  :root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif }
  main { max-width: 24rem; margin: 12vh auto; padding: 1.5rem; border: 1px solid #8885; border-radius: 12px }
  h1 { margin: 0; font-size: 1.25rem }
  .price { margin: .5rem 0; font-size: 2.5rem; font-weight: 600 }
  [role] { padding: .5rem .75rem; border-radius: 8px; background: #8882; font-size: .875rem }
  button { border: 0; font: inherit; cursor: pointer }
  .primary { width: 100%; padding: .6rem; border-radius: 8px; background: #1d4ed8; color: white }
  .link { padding: .5rem 0; background: none; text-decoration: underline }
  footer { margin-top: 1rem; padding-top: 1rem; border-top: 1px solid #8885; font-size: .8125rem }
</style>
<main>${content}</main>
</html>`;
