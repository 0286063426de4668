import { configure, NO_RESTRICTIONS, type Config, type DrawSource } from "@/lib/engine/config";
import { emptyCounters, type Counters } from "@/lib/engine/counters";
import type { Learner } from "@/lib/engine/learners/contract";
import { stepChange } from "@/lib/engine/step";
import type { Terms } from "@/lib/engine/terms";
import type { World } from "./world";

/** One quote arrives each round. */
export const ROUND_MS = 1_000;

/** `off` only keeps the books. `printed` is the paper's rule, which plays the baseline once the budget is below zero. */
export const GATE_RULES = ["off", "printed", "reserve"] as const;

export interface Gate {
  rule: (typeof GATE_RULES)[number];
  lowerBoundMinor: number;
  beta: number;
  delta: number;
  allowanceMinor: number;
}

export interface Rules {
  learner: Learner;
  gate?: Gate;
  /** How many quotes later an offer's window closes. Sales are reported at once. */
  delay?: number;
  randomShare?: number;
  randomShareCap?: number;
}

/** So large that the engine's gate never closes. */
const BOUNDLESS_MINOR = 1e30;

/** A started deployment on made-up terms: everyone is in the ramp, and no one is held out. */
export function startSimulated(world: World, rules: Rules, drawAt: DrawSource): { config: Config; counters: Counters } {
  const gate = rules.gate?.rule === "reserve" ? rules.gate : null;
  const highestMinor = Math.max(1, world.highestBaselineMinor);
  const lowerBoundMinor = gate?.lowerBoundMinor ?? highestMinor / 2;
  const terms: Terms = {
    productKey: "simulated",
    currency: "USD",
    certificate: { id: "", hash: "", lowerBoundMinor, laterLowerBoundMinor: null, expiresAtMs: 0 },
    baseline: { kind: "column", highestMinor },
    features: [],
    encoder: { version: 1, features: [] },
    learner: rules.learner,
    warmStartHash: "",
    ladder: world.ladder,
    beta: gate?.beta ?? 0.5,
    delta: gate?.delta ?? 0.5,
    allowanceMinor: gate?.allowanceMinor ?? BOUNDLESS_MINOR,
    windowMs: ((rules.delay ?? 0) + 1) * ROUND_MS,
    holdoutShare: 0,
    liftPeriodMs: ROUND_MS,
    randomShare: rules.randomShare ?? 0,
    randomShareCap: rules.randomShareCap ?? 1,
    ramp: [1],
    policyVersion: 0,
    drawCommitment: "",
  };
  const counters = emptyCounters();
  stepChange(
    counters,
    { type: "started", actor: "", revisionId: "", revisionHash: "", terms, assignmentKeyHash: "", drawNonce: "" },
    0,
  );
  return { config: configure(terms, NO_RESTRICTIONS, drawAt), counters };
}
