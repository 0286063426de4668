import { applyChange } from "./changes";
import type { Config } from "./config";
import type { Counters, QuoteState } from "./counters";
import type { Change, DeploymentEvent, Followup, QuoteEvent, VoidCause } from "./events";
import { reportOutcome, reportRefund, settleQuotes, voidQuote } from "./followups";
import type { Pricer } from "./learners/contract";
import { countQuote, decideQuote, type QuoteCommand } from "./quote";

/** Commands carry their facts: the stored quotes that they touch. */
export type Command =
  | QuoteCommand
  | { type: "outcome"; quote: QuoteState; bought: boolean }
  | { type: "refund"; quote: QuoteState; amountMinor: number }
  | { type: "void"; quote: QuoteState; cause: VoidCause }
  | { type: "settle"; oldestOpen: QuoteState[] };

/**
 * The one transition that the server, the simulator and the verifier share. It does no I/O: time and draws are inputs.
 * It advances `counters` and the command's quotes in place and returns the event, or null when nothing changed.
 * A refusal is thrown before anything is touched.
 */
export function step(
  config: Config,
  pricer: Pricer,
  counters: Counters,
  command: QuoteCommand,
  atMs: number,
): QuoteEvent;
export function step(
  config: Config,
  pricer: Pricer,
  counters: Counters,
  command: Command,
  atMs: number,
): DeploymentEvent | null;
export function step(config: Config, pricer: Pricer, counters: Counters, command: Command, atMs: number) {
  switch (command.type) {
    case "quote": {
      const event = decideQuote(config, pricer, counters, command, atMs);
      countQuote(counters, event);
      advance(counters, atMs);
      return event;
    }
    case "outcome":
      return stamp(counters, reportOutcome(counters, command.quote, command.bought, atMs), atMs);
    case "refund":
      return stamp(counters, reportRefund(command.quote, command.amountMinor), atMs);
    case "void":
      return stamp(counters, voidQuote(command.quote, command.cause), atMs);
    case "settle":
      return stamp(counters, settleQuotes(counters, command.oldestOpen, atMs), atMs);
  }
}

/** `step` for changes, which need no configuration because they make it. */
export function stepChange(counters: Counters, change: Change, atMs: number): DeploymentEvent {
  applyChange(counters, change, atMs);
  return { ...change, seq: advance(counters, atMs), atMs };
}

function stamp(counters: Counters, followup: Followup | null, atMs: number): DeploymentEvent | null {
  return followup && Object.assign(followup, { seq: advance(counters, atMs), atMs });
}

/** Takes the next seq. */
export function advance(counters: Counters, atMs: number): number {
  counters.lastAtMs = atMs;
  return counters.events++;
}
