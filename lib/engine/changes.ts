import { Refusal } from "@/lib/refusal";
import { highestBaselineMinor } from "./baseline";
import { openBudget } from "./budget";
import { continuesPromise, type Counters } from "./counters";
import type { Change } from "./events";
import { floorTerms } from "./reserve";
import type { Terms } from "./terms";

/** Applies a change of lifecycle or configuration, whose event will be the stream's next. */
export function applyChange(counters: Counters, change: Change, atMs: number): void {
  switch (change.type) {
    case "started":
      return start(counters, change.terms, atMs);
    case "model":
      counters.modelSeq = counters.events;
      counters.modelHash = change.hash;
      counters.learnedDraws = change.learnedDraws;
      return;
    case "restricted":
      counters.restrictedSeq = counters.events;
      return;
    case "ramped":
      requireRunning(counters);
      if (change.rampStep !== counters.rampStep + 1) throw new Refusal("conflict", "The ramp moves one step at a time");
      counters.rampStep = change.rampStep;
      return;
    case "stopped":
      requireRunning(counters);
      counters.status = "stopped";
      return;
    case "retired":
      if (counters.status === "retired") throw new Refusal("conflict", "The deployment is already retired");
      counters.status = "retired";
      return;
    case "revealed":
      counters.revealedPeriod = change.period;
      return;
    case "excluded":
    case "erased":
      return;
  }
}

function requireRunning(counters: Counters): void {
  if (counters.status !== "running") throw new Refusal("conflict", `The deployment is ${counters.status}, not running`);
}

function start(counters: Counters, terms: Terms, atMs: number): void {
  if (!continuesPromise(counters, terms)) {
    const { lowerBoundMinor, laterLowerBoundMinor, hash } = terms.certificate;
    const budgetFor = (boundMinor: number) =>
      openBudget(
        floorTerms(boundMinor, highestBaselineMinor(terms.baseline), terms.beta, terms.delta),
        terms.allowanceMinor,
      );
    counters.promises.push({
      certificateHash: hash,
      beta: terms.beta,
      startedSeq: counters.events,
      startedAtMs: atMs,
      first: budgetFor(lowerBoundMinor),
      later: budgetFor(laterLowerBoundMinor ?? lowerBoundMinor),
    });
  }
  counters.status = "running";
  counters.rampStep = 0;
  counters.startedSeq = counters.events;
  counters.startedAtMs = atMs;
  counters.revealedPeriod = -1;
  counters.quotesAtStart = counters.quotes;
  counters.drawsAtStart = counters.draws;
}
