import { Refusal } from "@/lib/refusal";
import { coverMinor, nextReserveMinor } from "./budget";
import { choosePrice } from "./choose-price";
import type { Config } from "./config";
import { budgetOf, type Counters, type QuoteState } from "./counters";
import type { QuoteEvent } from "./events";
import type { Pricer } from "./learners/contract";
import { forcesBaseline, freezeAt, noticeOf, rulesFor } from "./restrictions";

/** One customer, as the engine sees them. */
export interface Offer {
  baselineMinor: number;
  commitment: string;
  /** The encoded x, or null when it is unusable. */
  context: ArrayLike<number> | null;
  holdoutPlace: number;
  jurisdiction: string | null;
  optOut: boolean;
  rampPlace: number;
}

export interface QuoteCommand {
  type: "quote";
  offer: Offer;
  first: boolean;
  /** A quote voided just before this one. */
  replaces: QuoteState | null;
}

/** Decides one quote and changes nothing. */
export function decideQuote(
  config: Config,
  pricer: Pricer,
  counters: Counters,
  command: QuoteCommand,
  atMs: number,
): QuoteEvent {
  if (counters.status === "retired") throw new Refusal("conflict", "This product's deployment is retired", "product");
  const { terms, restrictions } = config;
  const { offer, replaces } = command;
  const event = baselineQuote(config, counters, command, atMs);
  const freeze = freezeAt(restrictions.freezes, atMs);
  const rules = restrictions.rules.length > 0 ? rulesFor(restrictions.rules, offer.jurisdiction, atMs) : [];
  const rampShare = terms.ramp[counters.rampStep];

  const choose = (context: ArrayLike<number>) =>
    choosePrice(terms, pricer, {
      context,
      baselineMinor: offer.baselineMinor,
      unlearnedDraws: event.unlearnedDraws,
      mayDraw: mayDraw(terms.randomShareCap, counters),
      draw: () => config.drawAt(event.number, atMs),
    });

  if (freeze) {
    event.reason = "frozen";
    event.priceMinor = freeze.pinned ? freeze.priceMinor : Math.min(offer.baselineMinor, freeze.priceMinor);
    if (altersBaseline(config, freeze)) Object.assign(event, { book: null, lane: "uncharged" });
  } else if (replaces) {
    event.reason = !offer.optOut && forcesBaseline(rules) ? "jurisdiction" : "opt-out";
  } else if (counters.status === "stopped") {
    event.reason = "stopped";
  } else if (rampShare === 0) {
    event.reason = "shadow";
    if (offer.context && !offer.optOut && !forcesBaseline(rules)) {
      const { priceMinor, draw, drawChance } = choose(offer.context);
      Object.assign(event, { shadowMinor: priceMinor, draw, drawChance });
    }
  } else if (offer.rampPlace >= rampShare) {
    event.reason = "outside-ramp";
  } else {
    event.holdoutChance = terms.holdoutShare;
    event.arm = offer.holdoutPlace < terms.holdoutShare ? "holdout" : "treated";
    if (event.arm === "holdout") event.reason = "holdout";
    else if (event.coverMinor >= event.reserveMinor) {
      // The gate has decided, blind to the customer. Whatever they are shown now, the quote is charged as admitted.
      event.lane = "admitted";
      if (forcesBaseline(rules)) event.reason = "jurisdiction";
      else if (offer.optOut) event.reason = "opt-out";
      else if (!offer.context) event.reason = "unusable-context";
      else Object.assign(event, choose(offer.context));
    }
  }

  if (replaces) {
    // Still one offer: the voided quote keeps its charge, and its replacement's sale goes to the same budget.
    const { promise, book, closesAtMs } = replaces;
    Object.assign(event, { lane: "uncharged", promise, book, closesAtMs });
  }
  const fromLearner = event.reason === "learned" || event.reason === "random";
  event.personalised = fromLearner ? config.learnerIsPersonal : config.baselineIsPersonal && !freeze?.pinned;
  if (event.personalised) event.notice = noticeOf(rules);
  return event;
}

/** Whether one more draw would keep random prices within the cap. */
export function mayDraw(cap: number, counters: Counters): boolean {
  return counters.draws - counters.drawsAtStart + 1 <= cap * (counters.quotes - counters.quotesAtStart + 1);
}

/** While this is so, the certificate says nothing about the prices served, and the promise is suspended. */
export function altersBaseline(
  config: Pick<Config, "terms" | "highestBaselineMinor">,
  freeze: { pinned: boolean; priceMinor: number },
): boolean {
  if (!freeze.pinned) return freeze.priceMinor < config.highestBaselineMinor;
  return config.terms.baseline.kind !== "constant" || freeze.priceMinor !== config.highestBaselineMinor;
}

/** Enters a decided quote in the books. */
export function countQuote(counters: Counters, event: QuoteEvent): void {
  counters.quotes++;
  if (event.reason === "random") counters.draws++;
  const budget = budgetOf(counters, event);
  if (!budget || event.lane === "uncharged") return;
  budget.quotes++;
  if (event.lane === "admitted") {
    budget.admitted++;
    budget.openAdmitted++;
  }
}

// The keys are in canonical order, which lets the hot path serialise a quote without sorting.
function baselineQuote(config: Config, counters: Counters, command: QuoteCommand, atMs: number): QuoteEvent {
  const promise = counters.promises.length - 1;
  const book = command.first ? "first" : "later";
  const budget = counters.promises[promise][book];
  return {
    arm: null,
    atMs,
    baselineMinor: command.offer.baselineMinor,
    book,
    closesAtMs: atMs + config.terms.windowMs,
    commitment: command.offer.commitment,
    coverMinor: Math.floor(coverMinor(budget)),
    draw: null,
    drawChance: 0,
    first: command.first,
    holdoutChance: 0,
    lane: "baseline",
    model: counters.modelHash,
    notice: null,
    number: counters.quotes,
    personalised: false,
    priceMinor: command.offer.baselineMinor,
    probability: 1,
    promise,
    reason: "forced",
    replaces: command.replaces?.seq ?? null,
    reserveMinor: Math.ceil(nextReserveMinor(budget)),
    seq: counters.events,
    shadowMinor: null,
    type: "quote",
    unlearnedDraws: counters.draws - counters.learnedDraws,
  };
}
