import { DAY_MS } from "@/lib/durations";
import type { Terms } from "@/lib/engine/terms";

/** Price 30.00 with 84% buying, so R̲0 = 24.90 and c = 23.655. */
export function exampleTerms(overrides: Partial<Terms> = {}): Terms {
  return {
    productKey: "plan",
    currency: "USD",
    certificate: {
      id: "certificate",
      hash: "hash",
      lowerBoundMinor: 2490,
      laterLowerBoundMinor: null,
      expiresAtMs: 4e12,
    },
    baseline: { kind: "constant", priceMinor: 3000 },
    features: [{ name: "size", type: "number", class: "product", justification: "" }],
    encoder: { version: 1, features: [{ name: "size", type: "number", low: -1, high: 1, blanks: false }] },
    learner: { kind: "collect" },
    warmStartHash: "model",
    ladder: { lowestMinor: 2000, highestMinor: 4000, stepMinor: 100 },
    beta: 0.05,
    delta: 0.05,
    allowanceMinor: 100_000_000,
    windowMs: 60_000,
    holdoutShare: 0,
    liftPeriodMs: DAY_MS,
    randomShare: 1,
    randomShareCap: 1,
    ramp: [1],
    policyVersion: 1,
    drawCommitment: "commitment",
    ...overrides,
  };
}
