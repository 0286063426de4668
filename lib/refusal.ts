/** Why a request was refused, with the HTTP status that says so. */
export const REFUSAL_STATUS = {
  malformed: 400,
  unauthenticated: 401,
  forbidden: 403,
  "not-found": 404,
  conflict: 409,
  "too-large": 413,
  invalid: 422,
  "rate-limited": 429,
  unavailable: 503,
} as const;

export type RefusalKind = keyof typeof REFUSAL_STATUS;

/** An expected failure whose message is written for the user. Any other error is a fault and is never shown. */
export class Refusal extends Error {
  override readonly name = "Refusal";
  /** All that Next passes to the browser of an error thrown by a page. */
  readonly digest: string;

  constructor(
    readonly kind: RefusalKind,
    message: string,
    /** The input to correct, as a dotted path. */
    readonly field?: string,
  ) {
    super(message);
    this.digest = `refusal:${kind}:${message}`;
  }
}

/** Use this, not `instanceof`: the server and the pages each load their own copy of the class. */
export function isRefusal(error: unknown): error is Refusal {
  return error instanceof Error && error.name === "Refusal";
}
