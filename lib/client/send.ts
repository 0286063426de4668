import type { Problem } from "./types.js";

const ATTEMPTS = 3;
const FIRST_PAUSE_MS = 50;

export class FloorlineError extends Error {
  override readonly name = "FloorlineError";
  /** The HTTP status, or null when no answer came. */
  readonly status: number | null;
  /** The input to correct, as a dotted path. */
  readonly field: string | undefined;

  constructor(problem: Partial<Problem>, options?: ErrorOptions) {
    super(problem.detail, options);
    this.status = problem.status ?? null;
    this.field = problem.field;
  }
}

export interface Call {
  url: string;
  apiKey: string;
  /** Absent for a GET. */
  body?: object;
  /** One that every true answer has. */
  expectedField: string;
  /** For all attempts together. */
  timeoutMs: number;
}

type Attempt<Answer> = { answer: Answer } | { error: FloorlineError; retryAfterMs: number };

/** Every checkout route is safe to repeat, so a retry sends the very same bytes. Rejects with a `FloorlineError`. */
export async function send<Answer>(call: Call): Promise<Answer> {
  const deadline = performance.now() + call.timeoutMs;
  const body = toJson(call.body);
  for (let tried = 0; ; tried++) {
    // The first attempt leaves half of the time for another, in case its connection is dead.
    const allowedMs = (deadline - performance.now()) / (tried === 0 ? 2 : 1);
    const result = await attempt<Answer>(call, body, Math.max(1, Math.ceil(allowedMs)));
    if ("answer" in result) return result.answer;

    const { status } = result.error;
    const mayPass = status === null || status === 408 || status === 429 || status >= 500;
    const pauseMs = result.retryAfterMs + FIRST_PAUSE_MS * 4 ** tried * (0.5 + Math.random() / 2);
    if (!mayPass || tried + 1 === ATTEMPTS || performance.now() + pauseMs >= deadline) throw result.error;
    await new Promise((resolve) => setTimeout(resolve, pauseMs));
  }
}

function toJson(body: object | undefined): string | undefined {
  try {
    return JSON.stringify(body);
  } catch (cause) {
    throw new FloorlineError({ detail: `The request cannot be sent as JSON: ${(cause as Error).message}` }, { cause });
  }
}

async function attempt<Answer>(call: Call, body: string | undefined, allowedMs: number): Promise<Attempt<Answer>> {
  const signal = AbortSignal.timeout(allowedMs);
  try {
    const response = await fetch(call.url, {
      method: body === undefined ? "GET" : "POST",
      headers: { authorization: `Bearer ${call.apiKey}`, "content-type": "application/json" },
      redirect: "manual",
      body,
      signal,
    });
    if (response.ok) {
      const answer = await response.json();
      // Some other service at this address must not be taken for a price or a receipt.
      if (!(call.expectedField in answer)) throw new Error(`The answer has no ${call.expectedField}`);
      return { answer };
    }

    // A proxy's error page is not a problem document.
    const problem: Partial<Problem> | null = await response.json().catch(() => null);
    const { status } = response;
    const detail = problem?.detail ?? `${call.url} answered ${status}`;
    const error = new FloorlineError({ status, detail, field: problem?.field });
    return { error, retryAfterMs: delayMs(response.headers.get("retry-after") ?? "") };
  } catch (cause) {
    const detail = `No usable answer from ${call.url}${signal.aborted ? ` within ${call.timeoutMs} ms` : ""}`;
    return { error: new FloorlineError({ detail }, { cause }), retryAfterMs: 0 };
  }
}

/** Retry-After is a number of seconds or a date. */
function delayMs(header: string): number {
  return /^\d+$/.test(header) ? Number(header) * 1_000 : Math.max(0, Date.parse(header) - Date.now() || 0);
}
