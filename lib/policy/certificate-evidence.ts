import type { CertificateReport, Overlap } from "@/lib/certify/report";
import type { CertificateEvidence, TriedPrices } from "./gates/gate";

/** The report counts rows at and off the baseline. Random rows beyond the second kind drew the baseline price itself. */
function triedPrices({ prices, priceRange, randomRows }: Overlap): TriedPrices[] {
  if (!priceRange) return [];
  const bands = prices
    .map((band) => ({
      ...band,
      lowMinor: Math.max(band.lowestMinor, priceRange.lowestMinor),
      highMinor: Math.min(band.highestMinor, priceRange.highestMinor),
    }))
    .filter((band) => band.lowMinor <= band.highMinor);
  const total = (kind: "otherRows" | "baselineRows") => bands.reduce((sum, band) => sum + band[kind], 0);
  const otherShare = Math.min(1, randomRows / Math.max(1, total("otherRows")));
  const offBaselineRows = prices.reduce((sum, band) => sum + band.otherRows, 0);
  const baselineShare = Math.max(0, randomRows - offBaselineRows) / Math.max(1, total("baselineRows"));
  return bands.map(({ lowMinor, highMinor, otherRows, baselineRows }) => ({
    lowMinor,
    highMinor,
    rows: Math.round(otherRows * otherShare + baselineRows * baselineShare),
  }));
}

export function certificateEvidence(report: CertificateReport, asOfMs: number): CertificateEvidence {
  return {
    asOfMs,
    estimateMinor: report.estimateMinor,
    radiusMinor: report.radiusMinor,
    propensitiesEstimated: report.propensities.source !== "logged",
    effectiveRows: report.overlap.effectiveSampleSize,
    lowestBaselineMinor: report.baselineRange.lowestMinor,
    tried: triedPrices(report.overlap),
  };
}
