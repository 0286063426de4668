// Written out, so that a shop's compiler needs none of the server's packages. A test holds them to its schemas.

export interface QuoteRequest {
  /** Made for you unless given. Sending one again returns the same quote. */
  requestId?: string;
  /** The product's key. */
  product: string;
  /** Stable for one person, who keeps one price for the product's window. */
  customerId: string;
  features?: Record<string, number | string | boolean | null>;
  /** Your own price. Needed only when the product's baseline is a column. */
  baselineMinor?: number;
  /** ISO 3166, such as DE or US-NY. It selects the notice. */
  jurisdiction?: string;
  /** True gives the baseline price. */
  optOut?: boolean;
}

export interface Quote {
  id: string;
  product: string;
  /** In the currency's ISO 4217 minor units. */
  priceMinor: number;
  /** The same price in major units. */
  price: number;
  currency: string;
  baselineMinor: number;
  reason:
    | "learned"
    | "random"
    | "forced"
    | "holdout"
    | "outside-ramp"
    | "shadow"
    | "stopped"
    | "frozen"
    | "jurisdiction"
    | "opt-out"
    | "unusable-context"
    | "collecting";
  /** Whether a personal feature could affect this price. */
  personalised: boolean;
  /** Text to show beside the price. */
  notice: string | null;
  expiresAt: string;
}

export interface QuoteStatus {
  quote: Quote;
  status: "open" | "closed" | "voided";
  outcome: "bought" | "refused" | "late" | null;
  refundedMinor: number;
  /** The quote to offer instead of a voided one. */
  replacement: Quote | null;
}

export interface Payment {
  /** What you are about to charge. */
  priceMinor: number;
  customerId: string;
}

export interface Validation extends QuoteStatus {
  valid: boolean;
  cause: "other-customer" | "voided" | "expired" | "already-bought" | "already-refused" | "other-price" | null;
}

export interface OutcomeReport {
  quoteId: string;
  /** Always send it. A report for another customer's quote is then refused, as can happen after a restore. */
  customerId?: string;
  /** Refusals need not be sent: a window that closes in silence counts as one. */
  bought: boolean;
  orderId?: string;
}

export interface RefundReport {
  quoteId: string;
  customerId?: string;
  /** Yours, unique within the product. Sending it again refunds nothing more. */
  refundId: string;
  amountMinor: number;
}

export interface Acknowledgement {
  quoteId: string;
  status: "recorded" | "late" | "duplicate";
}

/** RFC 9457 problem details. */
export interface Problem {
  type: string;
  title: string;
  status: number;
  detail: string;
  /** The input to correct, as a dotted path. */
  field?: string;
}
