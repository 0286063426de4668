import { FloorlineError, send } from "./send.js";
import type {
  Acknowledgement,
  OutcomeReport,
  Payment,
  Problem,
  Quote,
  QuoteRequest,
  QuoteStatus,
  RefundReport,
  Validation,
} from "./types.js";

export { FloorlineError };
export type * from "./types.js";

/** Leaves 4 KB for each item within the server's limit on a body. */
const BATCH_SIZE = 250;

export interface ClientOptions {
  /** The installation's address, such as https://floorline.example.com. */
  url: string;
  /** A key with the quotes.serve scope. Keep it on your server. */
  apiKey: string;
  /** The longest that a customer waits for a price or a validation, retries included. 1,000 unless given. */
  timeoutMs?: number;
  /** The same for outcomes and refunds, which nobody waits for. 10,000 unless given. */
  reportTimeoutMs?: number;
  /** Told of each failure that led to your own price. It warns on the console unless given. */
  onFallback?: (error: FloorlineError) => void;
}

export interface PriceRequest extends QuoteRequest {
  /** Your own price, which is used when Floorline gives none. It is not sent. */
  fallbackMinor: number;
}

export interface Price {
  priceMinor: number;
  /** Text to show beside the price. */
  notice: string | null;
  /** Null for your own price, which has nothing to validate or report. */
  quote: Quote | null;
}

export type FloorlineClient = ReturnType<typeof createClient>;

export function createClient(options: ClientOptions) {
  const { apiKey, timeoutMs = 1_000, reportTimeoutMs = 10_000, onFallback = warn } = options;
  // Otherwise a missing setting would only ever show as fallback prices.
  if (!/^https?:\/\//.test(options.url)) throw new TypeError("Floorline's url must start with http:// or https://");
  if (!/^[!-~]+$/.test(apiKey ?? "")) throw new TypeError("Floorline's apiKey is missing or has spaces in it");
  const root = `${options.url.replace(/\/$/, "")}/api/v1/`;

  const call = <Answer>(
    path: string,
    body: object | undefined,
    expectedField: keyof Answer & string,
    timeoutMs: number,
  ) => send<Answer>({ url: root + path, apiKey, body, expectedField, timeoutMs });

  async function callInBatches<Answer extends object>(name: string, items: object[], allowedMs: number) {
    const answers: (Answer | FloorlineError)[] = [];
    for (let start = 0; start < items.length; start += BATCH_SIZE) {
      const body = { [name]: items.slice(start, start + BATCH_SIZE) };
      try {
        const { results } = await call<{ results: (Answer | { problem: Problem })[] }>(
          `${name}/batch`,
          body,
          "results",
          allowedMs,
        );
        answers.push(...results.map((result) => ("problem" in result ? new FloorlineError(result.problem) : result)));
      } catch (error) {
        const failure = error as FloorlineError;
        // Unless this batch itself was at fault, each later one would wait just as long to fail.
        const end = failure.status === 413 || failure.status === 422 ? start + BATCH_SIZE : items.length;
        if (end >= items.length) return answers.concat(items.slice(start).map(() => failure));
        answers.push(...items.slice(start, end).map(() => failure));
      }
    }
    return answers;
  }

  const quote = (request: QuoteRequest) => call<Quote>("quotes", toSend(request), "priceMinor", timeoutMs);

  function pricesFrom(answers: (Quote | FloorlineError)[], requests: PriceRequest[]): Price[] {
    for (const error of new Set(answers.filter((answer) => answer instanceof FloorlineError))) onFallback(error);
    return answers.map((answer, index) =>
      answer instanceof FloorlineError
        ? { priceMinor: requests[index].fallbackMinor, notice: null, quote: null }
        : { priceMinor: answer.priceMinor, notice: answer.notice, quote: answer },
    );
  }

  return {
    /** The price to show: Floorline's, or on any failure your own. */
    async price(request: PriceRequest): Promise<Price> {
      return pricesFrom([await quote(request).catch((error: FloorlineError) => error)], [request])[0];
    },
    /** Many prices, in order. The timeout applies to each 250. */
    async prices(requests: PriceRequest[]): Promise<Price[]> {
      return pricesFrom(await callInBatches<Quote>("quotes", requests.map(toSend), timeoutMs), requests);
    },
    /** `price` with no fallback: it rejects with a `FloorlineError`, as the single calls below do. */
    quote,
    lookUp: (quoteId: string) =>
      call<QuoteStatus>(`quotes/${encodeURIComponent(quoteId)}`, undefined, "status", timeoutMs),
    /** Call this just before charging. */
    validate: (quoteId: string, payment: Payment) =>
      call<Validation>(`quotes/${encodeURIComponent(quoteId)}/validate`, payment, "valid", timeoutMs),
    reportOutcome: (report: OutcomeReport) => call<Acknowledgement>("outcomes", report, "quoteId", reportTimeoutMs),
    /** In order, with an error in place of each report that was not acknowledged. */
    reportOutcomes: (reports: OutcomeReport[]) => callInBatches<Acknowledgement>("outcomes", reports, reportTimeoutMs),
    reportRefund: (report: RefundReport) => call<Acknowledgement>("refunds", report, "quoteId", reportTimeoutMs),
  };
}

function toSend({ fallbackMinor, ...request }: QuoteRequest & Partial<PriceRequest>): QuoteRequest {
  return { ...request, requestId: request.requestId ?? crypto.randomUUID() };
}

function warn(error: FloorlineError): void {
  console.warn(`Floorline gave no price, so your own was used: ${error.message}`);
}
