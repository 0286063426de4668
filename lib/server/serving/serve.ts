import { parseQuoteId } from "@/lib/ledger/quote-id";
import { isRefusal, Refusal } from "@/lib/refusal";
import { authorize, type Actor } from "../accounts/actor";
import { db } from "../db/client";
import { singleton } from "../singleton";
import { noSuchQuote, type Replies, type StreamRequest } from "./apply-request";
import { submit } from "./queue";
import type { OutcomeReport, Payment, QuoteRequest, RefundReport } from "./schemas";

/** A request with its stream, or why it has none. */
type Routed<Type> = { streamId: number; request: StreamRequest & { type: Type } } | Refusal;

/** A product keeps its stream for ever, so this never goes stale. */
const streamsByProduct = () => singleton("streams-by-product", () => new Map<string, number>());

async function findStream(key: string): Promise<number | Refusal> {
  const product = await db().product.findUnique({ where: { key }, select: { deployment: true } });
  if (!product) return new Refusal("not-found", `There is no product with the key "${key}"`, "product");
  if (!product.deployment) return new Refusal("conflict", "This product has no started launch yet", "product");
  streamsByProduct().set(key, product.deployment.streamId);
  return product.deployment.streamId;
}

/** Each answer is a committed quote, or the refusal of that request alone. */
export async function serveQuotes(actor: Actor, requests: QuoteRequest[]) {
  authorize(actor, "quotes.serve");
  const known = streamsByProduct();
  const unknown = new Map<string, number | Refusal>();
  for (const { product } of requests) {
    if (!known.has(product) && !unknown.has(product)) unknown.set(product, await findStream(product));
  }
  return dispatch<"quote">(
    requests.map((request) => {
      const streamId = known.get(request.product) ?? (unknown.get(request.product) as Refusal);
      return typeof streamId === "number" ? { streamId, request: { type: "quote", request } } : streamId;
    }),
  );
}

export async function reportOutcomes(actor: Actor, reports: OutcomeReport[]) {
  authorize(actor, "quotes.serve");
  return dispatch(reports.map((report) => toQuote(report.quoteId, (seq) => ({ type: "outcome", seq, report }))));
}

export async function reportRefund(actor: Actor, report: RefundReport) {
  authorize(actor, "quotes.serve");
  return only(await dispatch([toQuote(report.quoteId, (seq) => ({ type: "refund", seq, report }))]));
}

export async function lookUpQuote(actor: Actor, id: string) {
  authorize(actor, "quotes.serve");
  return only(await dispatch([toQuote(id, (seq) => ({ type: "look-up", seq }))]));
}

export async function validateQuote(actor: Actor, id: string, payment: Payment) {
  authorize(actor, "quotes.serve");
  return only(await dispatch([toQuote(id, (seq) => ({ type: "validate", seq, payment }))]));
}

/** The answer to a batch of one, with its refusal thrown. */
export function only<Reply>([reply]: (Reply | Refusal)[]): Reply {
  if (isRefusal(reply)) throw reply;
  return reply;
}

function toQuote<Type extends StreamRequest["type"]>(
  id: string,
  make: (seq: number) => StreamRequest & { type: Type },
): Routed<Type> {
  const place = parseQuoteId(id);
  return place ? { streamId: place.streamId, request: make(place.seq) } : noSuchQuote();
}

/** Most calls hold one request, which needs none of the grouping and its promises. */
function dispatch<Type extends StreamRequest["type"]>(routed: Routed<Type>[]): Promise<(Replies[Type] | Refusal)[]> {
  const [first] = routed;
  return routed.length === 1 && !isRefusal(first)
    ? submit<Type>(first.streamId, [first.request])
    : dispatchMany(routed);
}

async function dispatchMany<Type extends StreamRequest["type"]>(routed: Routed<Type>[]) {
  const replies = new Array<Replies[Type] | Refusal>(routed.length);
  const groups = new Map<number, { places: number[]; requests: (StreamRequest & { type: Type })[] }>();
  routed.forEach((item, place) => {
    if (isRefusal(item)) return void (replies[place] = item);
    let group = groups.get(item.streamId);
    if (!group) groups.set(item.streamId, (group = { places: [], requests: [] }));
    group.places.push(place);
    group.requests.push(item.request);
  });
  await Promise.all(
    [...groups].map(async ([streamId, { places, requests }]) => {
      const answers = await submit<Type>(streamId, requests);
      places.forEach((place, index) => (replies[place] = answers[index]));
    }),
  );
  return replies;
}
