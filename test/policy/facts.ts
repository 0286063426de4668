import { DAY_MS } from "@/lib/durations";
import { applyChange } from "@/lib/engine/changes";
import { emptyCounters } from "@/lib/engine/counters";
import { DEFAULT_POLICY } from "@/lib/policy/organisation-policy";
import { exampleTerms } from "../support/terms";

export const NOW = Date.UTC(2027, 0, 10);

/** A launch that passes every default gate. A day of its baseline is $24,900. */
export function gateFacts({ terms = {}, evidence = {}, product = {}, policy = {}, ...rest } = {}) {
  const usual = { learner: { kind: "pooled" }, allowanceMinor: 500_000, randomShare: 0.01, randomShareCap: 0.1 };
  const made = exampleTerms({ ...usual, ...terms });
  const { baseline, features, windowMs } = made;
  return {
    terms: made,
    evidence: {
      asOfMs: NOW - DAY_MS,
      estimateMinor: 2520,
      radiusMinor: 30,
      propensitiesEstimated: false,
      effectiveRows: 19_000,
      lowestBaselineMinor: 3000,
      tried: [{ lowMinor: 2000, highMinor: 4000, rows: 1000 }],
      offersPerDay: 1000,
      unitCostMinor: product.unitCostMinor ?? null,
      forcedShare: 0.01,
      forcedRemedy: null,
      ...evidence,
    },
    product: { baseline, features, windowMs, unitCostMinor: null, offersPerDay: 1000, ...product },
    policy: { ...DEFAULT_POLICY, ...policy },
    atMs: NOW,
    started: false,
    policyVersion: 1,
    staleAtMs: null,
    freezes: [],
    promises: [],
    ...rest,
  };
}

/** A promise made on these terms, whose revenue has fallen this far below its floor. */
export function promiseShortBy(shortMinor: number, terms = {}) {
  const counters = emptyCounters();
  applyChange(counters, { type: "started", terms: gateFacts({ terms }).terms }, 0);
  const [promise] = counters.promises;
  promise.first.settled = 100_000;
  promise.first.settledRevenueMinor = promise.first.floorMinor * 100_000 - shortMinor;
  return promise;
}
