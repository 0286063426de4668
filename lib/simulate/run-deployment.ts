import { quoteState, type QuoteState } from "@/lib/engine/counters";
import { rowKindOf, type Pricer, type TrainingRows } from "@/lib/engine/learners/contract";
import { fitModel, pricerOf, refitIsDue, type Model } from "@/lib/engine/learners/model";
import { appendRow, emptyRows } from "@/lib/engine/learners/rows";
import type { Offer } from "@/lib/engine/quote";
import type { Reason } from "@/lib/engine/reasons";
import { step, stepChange } from "@/lib/engine/step";
import { seededRandom } from "@/lib/numeric/random";
import { ROUND_MS, startSimulated, type Rules } from "./simulated-terms";
import { buys, type Visitor, type World } from "./world";

export interface Run extends Rules {
  seed: string;
  rounds: number;
  log: TrainingRows;
  /** The first model, where it is not the warm start from `log`. */
  model?: Model;
  /** Prices every quote in the learner's place, and is never refitted. */
  pricer?: Pricer;
}

/** Called for each quote, in order. */
export type Observer = (visitor: Visitor, priceMinor: number, reason: Reason, bought: boolean) => void;

/** Serves simulated visitors through the server's own `step`, settling and refitting as it does. Returns the last model. */
export function runDeployment(world: World, run: Run, observe: Observer): Model {
  const { ladder } = world;
  const { learner, log, rounds, gate, delay = 0 } = run;
  // Visitors have a stream of their own, so that runs with one seed meet the same people whatever they charge.
  const visitors = seededRandom(`${run.seed} visitors`);
  const { config, counters } = startSimulated(world, run, seededRandom(`${run.seed} draws`));
  let model = run.model ?? fitModel({ learner, ladder, log, horizon: rounds });
  let pricer = run.pricer ?? pricerOf(model, ladder);
  const live = emptyRows(world.width, run.pricer ? 0 : rounds);
  const open: { quote: QuoteState; context: ArrayLike<number> }[] = [];
  let learnedRows = 0;
  let printedBudgetMinor = gate?.allowanceMinor ?? 0;

  for (let round = 0; round < rounds; round++) {
    const atMs = round * ROUND_MS;
    const visitor = world.visit(visitors, round);
    // The engine has no such rule, so the paper's forced play is asked for as a customer's opting out is.
    const printedForces = gate?.rule === "printed" && printedBudgetMinor < 0;
    const offer = offerTo(visitor, printedForces);
    const event = step(config, pricer, counters, { type: "quote", offer, first: true, replaces: null }, atMs);
    const quote = quoteState(event);
    const bought = buys(visitor, quote.priceMinor);
    observe(visitor, quote.priceMinor, printedForces ? "forced" : quote.reason, bought);
    if (bought) step(config, pricer, counters, { type: "outcome", quote, bought }, atMs);
    open[round % (delay + 1)] = { quote, context: visitor.context };

    const closing = round >= delay ? open[(round - delay) % (delay + 1)] : null;
    if (gate?.rule === "printed") {
      const floorMinor = (1 - gate.beta) * gate.lowerBoundMinor;
      if (bought) printedBudgetMinor += quote.priceMinor - floorMinor;
      if (closing?.quote.outcome === null) printedBudgetMinor -= floorMinor;
    }
    if (!closing) continue;
    step(config, pricer, counters, { type: "settle", oldestOpen: [closing.quote] }, atMs + ROUND_MS);
    if (run.pricer) continue;
    const { priceMinor, outcome, reason } = closing.quote;
    appendRow(live, closing.context, priceMinor, outcome === "bought", rowKindOf(reason), ladder);

    const newRows = live.count - learnedRows;
    if (!refitIsDue(model, newRows, counters.settledDraws - counters.learnedDraws)) continue;
    model = fitModel({ learner, ladder, log, live, previous: { model, newRows } });
    pricer = pricerOf(model, ladder);
    learnedRows = live.count;
    const { settledThrough: trainedThrough, settledDraws: learnedDraws } = counters;
    stepChange(counters, { type: "model", hash: "", model, trainedThrough, learnedDraws }, atMs + ROUND_MS);
  }
  return model;
}

export function offerTo({ baselineMinor, context }: Visitor, optOut = false): Offer {
  return { baselineMinor, commitment: "", context, holdoutPlace: 1, jurisdiction: null, optOut, rampPlace: 0 };
}
