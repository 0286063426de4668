import { z } from "zod";
import { isRefusal, type Refusal } from "@/lib/refusal";
import type { Actor } from "../accounts/actor";
import { defineOperation } from "../api/operation";
import { problemFor, problemSchema } from "../api/problem";
import { spendRate } from "../api/rate-limit";
import { noteRefusal } from "../integration/note-refusal";
import {
  acknowledgementSchema,
  MAX_BATCH,
  outcomeReportSchema,
  paymentSchema,
  quoteRequestSchema,
  quoteSchema,
  quoteStatusSchema,
  refundReportSchema,
  validationSchema,
} from "./schemas";
import { lookUpQuote, only, reportOutcomes, reportRefund, serveQuotes, validateQuote } from "./serve";

const checkout = { tag: "Checkout", method: "POST", permission: "quotes.serve" } as const;
const params = z.object({ id: z.string() });
const batchNote = `Up to ${MAX_BATCH} items. Results are in the same order, with a problem in place of each item refused.`;
const resultsOf = <Item extends z.ZodType>(item: Item) =>
  z.object({ results: z.array(z.union([item, z.object({ problem: problemSchema })])) });

async function answerBatch<Item, Reply>(
  operationId: string,
  actor: Actor,
  items: Item[],
  answer: (actor: Actor, items: Item[]) => Promise<(Reply | Refusal)[]>,
) {
  spendRate(actor, items.length - 1);
  const replies = await answer(actor, items);
  const refused = (refusal: Refusal, input: Item) => ({
    problem: noteRefusal({ operationId, actor, input, problem: problemFor(refusal) }),
  });
  return { results: replies.map((reply, index) => (isRefusal(reply) ? refused(reply, items[index]) : reply)) };
}

export const operations = [
  defineOperation({
    ...checkout,
    id: "createQuote",
    summary: "Get a price for one customer",
    description: "The quote is committed before it is answered. On any failure, show your own price.",
    path: "/api/v1/quotes",
    body: quoteRequestSchema,
    response: quoteSchema,
    handle: ({ actor, body }) => serveQuotes(actor, [body]).then(only),
  }),
  defineOperation({
    ...checkout,
    id: "createQuotes",
    summary: "Get many prices at once",
    description: batchNote,
    path: "/api/v1/quotes/batch",
    body: z.strictObject({ quotes: z.array(quoteRequestSchema).min(1).max(MAX_BATCH) }),
    response: resultsOf(quoteSchema),
    handle: ({ actor, body }) => answerBatch("createQuotes", actor, body.quotes, serveQuotes),
  }),
  defineOperation({
    ...checkout,
    id: "readQuote",
    summary: "Look up a quote",
    method: "GET",
    path: "/api/v1/quotes/{id}",
    params,
    response: quoteStatusSchema,
    handle: ({ actor, params }) => lookUpQuote(actor, params.id),
  }),
  defineOperation({
    ...checkout,
    id: "validateQuote",
    summary: "Check a quote just before charging",
    path: "/api/v1/quotes/{id}/validate",
    params,
    body: paymentSchema,
    response: validationSchema,
    handle: ({ actor, params, body }) => validateQuote(actor, params.id, body),
  }),
  defineOperation({
    ...checkout,
    id: "reportOutcome",
    summary: "Report a purchase or a refusal",
    description:
      "A repeat counts once, and the opposite of an earlier report is a 409. A purchase may be sent after the window closes.",
    path: "/api/v1/outcomes",
    body: outcomeReportSchema,
    response: acknowledgementSchema,
    handle: ({ actor, body }) => reportOutcomes(actor, [body]).then(only),
  }),
  defineOperation({
    ...checkout,
    id: "reportOutcomes",
    summary: "Report many outcomes at once",
    description: batchNote,
    path: "/api/v1/outcomes/batch",
    body: z.strictObject({ outcomes: z.array(outcomeReportSchema).min(1).max(MAX_BATCH) }),
    response: resultsOf(acknowledgementSchema),
    handle: ({ actor, body }) => answerBatch("reportOutcomes", actor, body.outcomes, reportOutcomes),
  }),
  defineOperation({
    ...checkout,
    id: "reportRefund",
    summary: "Report a full or partial refund",
    description: "A refund moves net revenue and net lift, never the budget.",
    path: "/api/v1/refunds",
    body: refundReportSchema,
    response: acknowledgementSchema,
    handle: ({ actor, body }) => reportRefund(actor, body),
  }),
];
