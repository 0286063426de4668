import type { Baseline } from "@/lib/engine/baseline";
import type { FloorPromise } from "@/lib/engine/counters";
import type { ClassedFeature } from "@/lib/engine/features";
import type { Freeze } from "@/lib/engine/restrictions";
import type { Terms } from "@/lib/engine/terms";
import type { OrganisationPolicy } from "../organisation-policy";

/** A count of the log's randomized offers at prices from `lowMinor` to `highMinor`. */
export interface TriedPrices {
  lowMinor: number;
  highMinor: number;
  rows: number;
}

/** What the gates need to know of a certificate, beyond the terms. */
export interface CertificateEvidence {
  /** When its log ends. Issuing it again from the same log does not make it any newer. */
  asOfMs: number;
  estimateMinor: number;
  radiusMinor: number;
  propensitiesEstimated: boolean;
  effectiveRows: number;
  lowestBaselineMinor: number;
  tried: TriedPrices[];
}

/** What was measured when a revision was made. It never changes. */
export interface Evidence extends CertificateEvidence {
  offersPerDay: number;
  unitCostMinor: number | null;
  /** In the what-if's first 30 days. */
  forcedShare: number;
  /** Where too many were forced: the allowance that would do at this β, and the β that would do at this allowance. */
  forcedRemedy: { allowanceMinor: number; beta: number | null } | null;
}

export interface ProductFacts {
  baseline: Baseline;
  features: ClassedFeature[];
  unitCostMinor: number | null;
  offersPerDay: number;
  windowMs: number;
}

/** A revision, and the world as it is when the gates run. */
export interface GateFacts {
  terms: Terms;
  evidence: Evidence;
  atMs: number;
  started: boolean;
  policy: OrganisationPolicy;
  policyVersion: number;
  product: ProductFacts;
  /** When a health check last found the product's baseline earning less than was certified. */
  staleAtMs: number | null;
  freezes: Freeze[];
  promises: FloorPromise[];
}

export interface Finding {
  passes: boolean;
  measured: string;
  limit: string;
  remedy: string;
  /** What a waiver is tied to, where `measured` does not say enough. */
  basis?: string;
}

export interface Gate {
  id: string;
  title: string;
  /** An integrity gate cannot be waived. */
  integrity?: true;
  /** Null when the gate has no bearing on this launch. */
  check(facts: GateFacts): Finding | null;
}

/** A value on its limit passes, whatever the rounding of the division that made it. */
export function isAtMost(value: number, limit: number): boolean {
  return value <= limit + 1e-9;
}
