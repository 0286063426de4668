import { beliefAt } from "@/lib/engine/learners/belief";
import { ROW_RANDOM, type TrainingRows } from "@/lib/engine/learners/contract";
import { pricerOf, type Model } from "@/lib/engine/learners/model";
import { selectRows } from "@/lib/engine/learners/rows";
import type { Terms } from "@/lib/engine/terms";
import { runDeployment } from "./run-deployment";
import type { World } from "./world";

/** A log's training rows, with each one's baseline price. */
export interface LoggedOffers {
  rows: TrainingRows;
  baselineMinor: Float64Array;
}

/** How a learner does over one stretch of admitted quotes. Revenue is relative to the baseline's. */
export interface Stretch {
  drawShare: number;
  drawnRevenue: number;
  chosenRevenue: number;
}

export interface Profile {
  /** The last one goes on for ever. */
  stretches: Stretch[];
  quotesPerStretch: number;
  /** What the baseline earns an offer in this world, where that is known. */
  baselineMinor: number;
}

type LearnerTerms = Pick<Terms, "learner" | "ladder" | "randomShare" | "randomShareCap">;

/**
 * The log's own customers, buying as `fitted` says, moved by `tilt` of its standard errors. Demand at their baseline price,
 * which the log knows best, stays put: moving it along with the rest would cancel out of the lift.
 */
export function fittedWorld(
  { rows, baselineMinor }: LoggedOffers,
  terms: LearnerTerms,
  fitted: Model,
  tilt: number,
): World {
  const { ladder } = terms;
  return {
    ladder,
    width: rows.width,
    highestBaselineMinor: ladder.highestMinor,
    visit(random) {
      const row = Math.floor(random() * rows.count);
      const context = rows.contexts.subarray(row * rows.width, (row + 1) * rows.width);
      const chanceAt = (priceMinor: number) => {
        const belief = beliefAt(fitted, ladder, context, priceMinor);
        if (!belief || priceMinor === baselineMinor[row]) return belief?.chance ?? 0;
        return belief.chance + (Math.abs(tilt) / 2) * ((tilt < 0 ? belief.low : belief.high) - belief.chance);
      };
      return {
        context,
        baselineMinor: baselineMinor[row],
        reluctance: random(),
        chanceAt,
        bestRevenueMinor: () => NaN,
      };
    },
  };
}

const ROUNDS = 8_000;
const STRETCHES = 16;
const LONGEST_DELAY = 2_000;
/** Refits read at most this many context entries from the log, which keeps a what-if to seconds. */
const REFIT_CELLS = 100_000;

/** Runs the real learner on a world, with the gate open. A longer window is simulated shorter, and then stretched. */
export function profileLearner(
  world: World,
  log: TrainingRows,
  terms: LearnerTerms,
  model: Model,
  delay: number,
): Profile {
  const size = ROUNDS / STRETCHES;
  const sums = Array.from({ length: STRETCHES }, () => ({ draws: 0, drawn: 0, chosen: 0, chosenBaseline: 0 }));
  let [round, baselineMinor] = [0, 0];
  const rules = { ...terms, delay: Math.min(delay, LONGEST_DELAY) };
  const run = { ...rules, seed: "what-if", rounds: ROUNDS, model, ...thinned(log, model, terms) };
  runDeployment(world, run, (visitor, priceMinor, reason) => {
    const sum = sums[Math.floor(round++ / size)];
    const revenueMinor = priceMinor * visitor.chanceAt(priceMinor);
    const usualMinor = visitor.baselineMinor * visitor.chanceAt(visitor.baselineMinor);
    baselineMinor += usualMinor / ROUNDS;
    if (reason === "random") [sum.draws, sum.drawn] = [sum.draws + 1, sum.drawn + revenueMinor];
    else [sum.chosen, sum.chosenBaseline] = [sum.chosen + revenueMinor, sum.chosenBaseline + usualMinor];
  });
  const stretch = Math.max(1, delay / LONGEST_DELAY);
  const standingShare = Math.min(terms.randomShare, terms.randomShareCap);
  // The last stretch stands for all later quotes, so its luck must not be taken for exploration.
  const usualDraws = size * standingShare + 3 * Math.sqrt(size * standingShare);
  const stretches = sums.map(({ draws, drawn, chosen, chosenBaseline }) => ({
    drawShare: standingShare + (draws > usualDraws ? (draws / size - standingShare) / stretch : 0),
    drawnRevenue: drawn > 0 && baselineMinor > 0 ? drawn / draws / baselineMinor : 0,
    chosenRevenue: chosenBaseline > 0 ? chosen / chosenBaseline : 1,
  }));
  return { stretches, quotesPerStretch: size * stretch, baselineMinor };
}

/** A warm start that rests on more rows than a refit may read has little left to learn, and is left as it is. */
function thinned(log: TrainingRows, model: Model, { ladder }: LearnerTerms) {
  const room = REFIT_CELLS / log.width;
  const draws = log.kind.reduce((sum, kind) => sum + Number(kind === ROW_RANDOM), 0);
  if (model.kind === "pooled" && (draws > room / 2 || model.liveRows > 0))
    return { log, pricer: pricerOf(model, ladder) };
  return { log: selectRows([log], (kind, place) => kind === ROW_RANDOM || place < room - draws) };
}

const OPENING_DRAWS = 150;

/** With no fitted demand, the learner is taken to earn what the baseline does, and a random price half of that. */
export function unknownProfile(terms: LearnerTerms): Profile {
  const at = (drawShare: number) => ({ drawShare, drawnRevenue: 0.5, chosenRevenue: 1 });
  const standing = at(Math.min(terms.randomShare, terms.randomShareCap));
  const opens = terms.learner.kind !== "collect" && terms.randomShareCap > 0;
  return {
    stretches: opens ? [at(terms.randomShareCap), standing] : [standing],
    quotesPerStretch: opens ? OPENING_DRAWS / terms.randomShareCap : 1,
    baselineMinor: 0,
  };
}
