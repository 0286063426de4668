import type { Reason } from "./reasons";
import type { Restrictions } from "./restrictions";
import type { Terms } from "./terms";

interface Stamp {
  /** The event's place in its stream, from 0. It is also its leaf's index. */
  seq: number;
  atMs: number;
}

/** First offers are on the promised budget, and later ones on a second. */
export type Book = "first" | "later";

/** `admitted` is charged c while open, `baseline` only when it settles, and `uncharged` never. */
export type Lane = "admitted" | "baseline" | "uncharged";

export interface QuoteEvent extends Stamp {
  type: "quote";
  /** Null outside the ramp, in shadow and when stopped or frozen. */
  arm: "treated" | "holdout" | null;
  baselineMinor: number;
  /** Null when the quote is on no budget, because a freeze has suspended the promise. */
  book: Book | null;
  closesAtMs: number;
  /** SHA-256 of the salted subject. */
  commitment: string;
  /** The budget as the gate saw it: less c for each open admitted quote and for this one. */
  coverMinor: number;
  /** Null when chance had no part. */
  draw: number | null;
  /** The chance that the price was drawn: 1 in a valuation round, otherwise the standing share or 0. */
  drawChance: number;
  /** Whether this is the customer's first offer. */
  first: boolean;
  holdoutChance: number;
  lane: Lane;
  /** The hash of the model in service. */
  model: string;
  notice: string | null;
  /** The count of earlier quotes, which is the draw counter. */
  number: number;
  personalised: boolean;
  priceMinor: number;
  /** The chance of this price, given the model and the gate's state. */
  probability: number;
  /** The index of the promise in force. */
  promise: number;
  reason: Reason;
  /** The voided quote that this one replaces. */
  replaces: number | null;
  reserveMinor: number;
  /** In shadow, what the learner would have charged. */
  shadowMinor: number | null;
  unlearnedDraws: number;
}

/** Events that say all there is to know about the change, so the command is the event without its stamp. */
export type Change =
  | {
      type: "started";
      actor: string;
      revisionId: string;
      revisionHash: string;
      terms: Terms;
      assignmentKeyHash: string;
      /** With the installation's secret, this gives the revision's draw keys. */
      drawNonce: string;
    }
  | {
      type: "model";
      hash: string;
      model: unknown;
      /** The last quote that it was trained on, or −1. */
      trainedThrough: number;
      /** `settledDraws` when its rows were read. */
      learnedDraws: number;
    }
  | { type: "restricted"; actor: string; restrictions: Restrictions }
  | { type: "ramped"; actor: string; rampStep: number }
  | { type: "stopped" | "retired"; actor: string; cause: string }
  | { type: "revealed"; revisionHash: string; period: number; key: string }
  | { type: "excluded"; actor: string; fromMs: number; untilMs: number; cause: string }
  | { type: "erased"; actor: string; quotes: number[] };

/** Why one customer may have only the baseline price. */
export type Exemption = "opt-out" | "jurisdiction";
export type VoidCause = "freeze" | Exemption;

export type Followup =
  | { type: "outcome"; quote: number; bought: boolean }
  | { type: "late-purchase"; quote: number }
  | { type: "refund"; quote: number; amountMinor: number }
  | { type: "voided"; quote: number; cause: VoidCause }
  | { type: "settled"; through: number; count: number; revenueMinor: number };

export type DeploymentEvent = QuoteEvent | (Stamp & (Change | Followup));
export type EventOf<Type extends DeploymentEvent["type"]> = DeploymentEvent & { type: Type };
