import { encodedNames, encodedWidth, featureWidth, type Encoder } from "@/lib/engine/encoder";
import type { Ladder } from "@/lib/engine/ladder";
import { describeModel, fitModel } from "@/lib/engine/learners/model";
import { fitEncoder } from "@/lib/logs/fit-encoder";
import { describeCoverage, type DesignCoverage } from "./design-coverage";
import type { Offers } from "./offers";
import { fittingLimit } from "./predictors";
import type { CertificateReport } from "./report";
import { testSharedCurve, type SharedCurveTest } from "./shared-curve";
import { encodeOffers, MAX_TRAINING_ROWS, sampleOffers } from "./training-rows";

/** What a log can teach a learner. It comes from a bounded random sample of the log, which R̲0 never does. */
export interface Diagnostics {
  /** Features that the curve and V₀ leave out, in a log too wide to describe quickly. */
  omittedFeatures: string[];
  coverage: DesignCoverage;
  /** Null without randomized prices. */
  demand: {
    sampledRows: number;
    /** For the average customer. `rows` is the bin count. */
    curve: { priceMinor: number; chance: number; low: number; high: number; rows: number }[];
    distrustsBaseline: boolean;
    sharedCurve: SharedCurveTest;
  } | null;
}

const CURVE_STEPS = 24;
/** The fit's cost grows as the cube of this. */
const MAX_WIDTH = 100;

export function diagnose(offers: Offers, report: CertificateReport): Diagnostics {
  const { encoder, omittedFeatures } = narrowed(fitEncoder(offers.table));
  const limit = fittingLimit(encodedWidth(encoder));
  const warmStart = encodeOffers(offers, encoder, sampleOffers(offers, Math.min(MAX_TRAINING_ROWS, 10 * limit)));
  const coverage = describeCoverage(warmStart.rows, encodedNames(encoder));
  const ladder = ladderOver(report);
  if (!ladder) return { omittedFeatures, coverage, demand: null };

  const { rows, sources } = encodeOffers(offers, encoder, sampleOffers(offers, Math.round(1.5 * limit)));
  const model = fitModel({ learner: { kind: "pooled" }, ladder, log: rows });
  const description = describeModel(model, ladder);
  if (!description) return { omittedFeatures, coverage, demand: null };
  const demand = {
    sampledRows: rows.count,
    curve: description.curve.map(({ priceMinor, chance, low, high, rows }) => ({
      priceMinor,
      chance,
      low,
      high,
      rows,
    })),
    distrustsBaseline: description.distrustsBaseline,
    sharedCurve: testSharedCurve(offers, { rows, sources, model, ladder }),
  };
  return { omittedFeatures, coverage, demand };
}

/** Keeps the narrowest features, so that as few as possible are lost. */
function narrowed(encoder: Encoder) {
  let width = 1;
  const omitted = encoder.features
    .toSorted((left, right) => featureWidth(left) - featureWidth(right))
    .filter((feature) => (width += featureWidth(feature)) > MAX_WIDTH);
  const features = encoder.features.filter((feature) => !omitted.includes(feature));
  return { encoder: { ...encoder, features }, omittedFeatures: omitted.map(({ name }) => name) };
}

function ladderOver({ overlap }: CertificateReport): Ladder | null {
  if (!overlap.priceRange) return null;
  const { lowestMinor, highestMinor } = overlap.priceRange;
  const stepMinor = Math.max(1, Math.floor((highestMinor - lowestMinor) / CURVE_STEPS));
  return highestMinor > lowestMinor ? { lowestMinor, highestMinor, stepMinor } : null;
}
