import { formatCount, formatMoney } from "@/lib/format";
import type { CertificateReport } from "./report";
import { listed } from "./wording";

/** A segment is named when its randomized prices span less than this share of the whole range. */
const NARROW = 0.75;

/** In plain words, which prices and segments have no support. */
export function supportStatements({ overlap, currency }: CertificateReport): string[] {
  const { priceRange, randomRows, segments, emptyStrata, prices } = overlap;
  const money = (minor: number) => formatMoney(minor, currency);
  const statements: string[] = [];
  if (!priceRange) {
    statements.push("No price is known to have been randomized, so no price but the baseline's has support.");
  } else {
    const { lowestMinor, highestMinor } = priceRange;
    statements.push(
      `${formatCount(randomRows, "offer")} had a randomized price, from ${money(lowestMinor)} to ${money(highestMinor)}. Prices outside that range have no support.`,
    );
    if (prices.length <= 10 && prices.every((bin) => bin.lowestMinor === bin.highestMinor)) {
      statements.push(
        `Only ${formatCount(prices.length, "price")} were tried. Demand between them is the model's guess.`,
      );
    }
    const narrow = segments.flatMap(({ segment, priceRange: own }) => {
      if (!own) return [`${segment} (none)`];
      const isNarrow = own.highestMinor - own.lowestMinor < NARROW * (highestMinor - lowestMinor);
      return isNarrow ? [`${segment} (${money(own.lowestMinor)} to ${money(own.highestMinor)})`] : [];
    });
    if (narrow.length > 0) statements.push(`These segments saw only part of that range: ${listed(narrow)}.`);
  }
  const unseen = segments.filter(({ baselineRows }) => baselineRows === 0).map(({ segment }) => segment);
  if (emptyStrata.count > 0) {
    statements.push(
      `${formatCount(emptyStrata.count, "small stratum", "small strata")} with ${formatCount(emptyStrata.offers, "offer")} never saw the baseline price, so R̲0 counts nothing for them: ${listed(emptyStrata.names)}.`,
    );
  } else if (unseen.length > 0) {
    statements.push(`These segments are too small to have seen the baseline price: ${listed(unseen)}.`);
  } else if (segments.length > 0) statements.push("Every segment saw its baseline price.");
  return statements;
}
