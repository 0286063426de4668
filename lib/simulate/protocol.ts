import { ROW_BASELINE, type Learner, type Pricer, type TrainingRows } from "@/lib/engine/learners/contract";
import type { Model } from "@/lib/engine/learners/model";
import { emptyRows } from "@/lib/engine/learners/rows";
import { floorTerms, leastAllowanceMinor, suggestedAllowanceMinor } from "@/lib/engine/reserve";
import { bettingLowerBound } from "@/lib/numeric/betting-bound";
import { clopperPearsonLower } from "@/lib/numeric/clopper-pearson";
import { seededRandom } from "@/lib/numeric/random";
import { Refusal } from "@/lib/refusal";
import { measureRun, type Measured } from "./measure-run";
import type { Gate } from "./simulated-terms";
import { generateLog, type World } from "./world";

export interface GateChoice {
  rule: Gate["rule"];
  beta: number;
  /** A number is in minor units. */
  allowance: "least" | "suggested" | number;
}

/** One simulated launch: a log, a certificate if there is a gate, a warm start, and then the live rounds. */
export interface Protocol {
  learner: Learner;
  /** n and ρ. */
  logRows: number;
  randomShare: number;
  /** T. */
  rounds: number;
  delay: number;
  /** The learner sees none of the log. A certificate still does. */
  cold: boolean;
  gate?: GateChoice;
  /** Replaces the warm start. */
  startFrom?: (log: TrainingRows) => Model;
  /** Replaces the learner. */
  pricer?: Pricer;
}

export const BENCHMARK: Protocol = {
  learner: { kind: "pooled" },
  logRows: 20_000,
  randomShare: 0.05,
  rounds: 20_000,
  delay: 0,
  cold: false,
};

export const DELTA = 0.05;

/** A learner that earns nothing: the worst that the gate can meet. */
export const GIVEAWAY: Pricer = { needsDraw: () => false, priceMinor: () => 0 };

export function protocolLog(world: World, { logRows, randomShare }: Protocol, seed: string): TrainingRows {
  return generateLog(world, logRows, randomShare, seededRandom(`${seed} log`));
}

export function runProtocol(world: World, protocol: Protocol, seed: string): Measured & { gate?: Gate } {
  const { learner, rounds, delay, pricer } = protocol;
  const logged = protocolLog(world, protocol, seed);
  const gate = protocol.gate && certifiedGate(world, logged, protocol.gate, delay);
  const log = protocol.cold || pricer ? emptyRows(world.width) : logged;
  const model = protocol.startFrom?.(log);
  return { ...measureRun(world, { seed, learner, rounds, delay, gate, log, model, pricer }), gate };
}

function certifiedGate(world: World, log: TrainingRows, { rule, beta, allowance }: GateChoice, delay: number): Gate {
  const lowerBoundMinor = baselineLowerBound(world, log);
  if (!(lowerBoundMinor > 0)) {
    throw new Refusal("invalid", "The simulated log has too few baseline sales to certify a floor. Use a longer log");
  }
  const floor = floorTerms(lowerBoundMinor, world.highestBaselineMinor, beta, DELTA);
  const named = { least: leastAllowanceMinor(floor), suggested: suggestedAllowanceMinor(floor, delay) };
  const allowanceMinor = typeof allowance === "number" ? allowance : named[allowance];
  return { rule, beta, delta: DELTA, lowerBoundMinor, allowanceMinor };
}

/** R̲0 by the certificate's own bounds: exact for one baseline price, and by betting where it varies. */
function baselineLowerBound({ highestBaselineMinor }: World, log: TrainingRows): number {
  const isBaseline = (_: number, row: number) => log.kind[row] === ROW_BASELINE;
  const scores = log.priceMinor.map((priceMinor, row) => priceMinor * log.bought[row]).filter(isBaseline);
  if (scores.length === 0) return 0;
  if (log.priceMinor.filter(isBaseline).some((priceMinor) => priceMinor !== highestBaselineMinor)) {
    return bettingLowerBound([{ scores, lowest: 0, range: highestBaselineMinor }], DELTA / 2);
  }
  const sales = scores.filter((score) => score > 0).length;
  return highestBaselineMinor * clopperPearsonLower(sales, scores.length, DELTA / 2);
}
