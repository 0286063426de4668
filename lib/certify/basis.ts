import { bettingLowerBound, type Stage } from "@/lib/numeric/betting-bound";
import { clopperPearsonLower } from "@/lib/numeric/clopper-pearson";
import type { Method } from "./report";

/** All that R̲0 is computed from: the bound on `evidence` at level `alpha`, times `factor`, less `allowanceMinor`. */
export interface Basis {
  method: Method;
  evidence: { sales: number; offers: number } | Stage[];
  alpha: number;
  factor: number;
  allowanceMinor: number;
  /** A fitted model had a part in the scores, so they cannot be made again once features are erased. */
  isModelled?: boolean;
}

export function lowerBoundOf({ evidence, alpha, factor, allowanceMinor }: Omit<Basis, "method">): number {
  const bound = Array.isArray(evidence)
    ? bettingLowerBound(evidence, alpha)
    : clopperPearsonLower(evidence.sales, evidence.offers, alpha);
  return Math.max(0, bound * factor - allowanceMinor);
}

/** The mean that the bound lies below. */
export function meanOf({ evidence, factor }: Basis): number {
  if (!Array.isArray(evidence)) return (factor * evidence.sales) / evidence.offers;
  let [sum, count] = [0, 0];
  for (const { scores } of evidence) {
    for (let index = 0; index < scores.length; index++) sum += scores[index];
    count += scores.length;
  }
  return (factor * sum) / count;
}

const SPLITTER = 2 ** 41 + 1;

/**
 * Keeps 12 binary digits, and never rounds up. Scores that come from a fitted model pass through this, which leaves
 * few enough distinct values to keep with the certificate.
 */
export function roundedDown(score: number): number {
  const lowered = score - Math.abs(score) / 4096;
  // Veltkamp's splitting rounds to the nearest, which is within the part just taken off.
  const spread = lowered * SPLITTER;
  return spread - (spread - lowered);
}
