import type { Baseline } from "@/lib/engine/baseline";
import type { Feature } from "@/lib/engine/features";

export const METHODS = ["clopper-pearson", "betting", "weighted-betting", "doubly-robust-betting"] as const;
export type Method = (typeof METHODS)[number];

/** `logged` covers chances that the policy declares, and a column recorded when the price was set. */
export type PropensitySource = "logged" | "supplied-estimate" | "fitted";

export interface Estimate {
  valueMinor: number;
  /** One standard error. */
  errorMinor: number;
}

export interface PriceRange {
  lowestMinor: number;
  highestMinor: number;
}

/** A comparison of the log with its policy that found no contradiction. */
export interface Check {
  name: string;
  finding: string;
}

export interface SegmentSupport {
  segment: string;
  offers: number;
  baselineRows: number;
  randomRows: number;
  /** Of its randomized prices. */
  priceRange: PriceRange | null;
}

export interface Overlap {
  /** Kish's: the number of equally weighted baseline rows that would say as much. */
  effectiveSampleSize: number;
  randomRows: number;
  /** Where randomized prices fell. The log says nothing of demand outside it. */
  priceRange: PriceRange | null;
  prices: (PriceRange & { baselineRows: number; otherRows: number })[];
  /** The least supported come first. `segmentCount` includes those left off. */
  segments: SegmentSupport[];
  segmentCount: number;
  /** Strata too small to expect a baseline row, and without one. They are counted as earning nothing. */
  emptyStrata: { count: number; offers: number; names: string[] };
}

export interface Shift {
  recentRows: number;
  /** Recent contexts unlike any in the log, which are counted as earning nothing. */
  unsupportedShare: number;
  unweightedLowerBoundMinor: number;
  /** Taken off R̲0 because the recent sample is itself only a sample. */
  samplingAllowanceMinor: number;
  largestRatio: number;
  /** The segments whose share moved most. */
  segments: { segment: string; logShare: number; recentShare: number; reweightedShare: number }[];
}

/** What a log says of its baseline. Amounts are per offer, in minor units and unrounded. It is plain JSON. */
export interface CertificateReport {
  version: 1;
  currency: string;
  baseline: Baseline;
  /** The baseline prices that occur in the log. */
  baselineRange: PriceRange;
  features: Feature[];
  delta: number;
  method: Method;
  estimateMinor: number;
  radiusMinor: number;
  /** R̲0, for each customer's first offer. Always above 0. */
  lowerBoundMinor: number;
  /** The same for later offers, which are not independent, so it carries no promise. Null with too few of them. */
  laterLowerBoundMinor: number | null;
  /** `used` counts every valid row. The last two count first offers only. */
  rows: { used: number; firstOffers: number; laterOffers: number; atBaseline: number; baselineSales: number };
  propensities: {
    source: PropensitySource;
    gamma: number;
    largestWeight: number;
    /** Null where the bound uses no weights. */
    weightCap: number | null;
    clippedRows: number;
    /** Baseline rows whose fitted propensity was raised to the positivity floor. */
    flooredRows: number;
  };
  overlap: Overlap;
  /** For comparison only, as are the radii. They take the propensities as stated, and are not reweighted. */
  estimators: { dr: Estimate; ips: Estimate; snips: Estimate };
  textbookRadii: { hoeffdingMinor: number; bernsteinMinor: number };
  /** Null when Γ, clipping or reweighting make up over half of the radius, since rows do not shrink those. */
  rowsToHalveRadius: number | null;
  /** R̲0 if the propensities are wrong by Γ. Empty where the policy itself declares them. */
  sensitivity: { gamma: number; lowerBoundMinor: number }[];
  shift: Shift | null;
  checks: Check[];
}
