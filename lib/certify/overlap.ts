import { contextColumns } from "@/lib/logs/log-table";
import type { Offers } from "./offers";
import type { Overlap, PriceRange, SegmentSupport } from "./report";
import { segmentBy, type Segmenting } from "./segments";

const PRICE_BINS = 30;
const LISTED_SEGMENTS = 40;

/** Which prices and segments the first offers say something about. */
export function describeOverlap(offers: Offers): Omit<Overlap, "effectiveSampleSize" | "emptyStrata"> {
  const { table, first } = offers;
  const [whole] = supportBy(offers, { names: ["all offers"], codeOf: () => 0 });
  const span = ({ priceRange }: SegmentSupport) => (priceRange ? priceRange.highestMinor - priceRange.lowestMinor : -1);
  const segments = contextColumns(table)
    .flatMap((column) => supportBy(offers, segmentBy(column, first)))
    .sort(
      (left, right) =>
        Math.sign(left.baselineRows) - Math.sign(right.baselineRows) ||
        span(left) - span(right) ||
        left.offers - right.offers ||
        (left.segment < right.segment ? -1 : 1),
    );
  return {
    randomRows: whole.randomRows,
    priceRange: whole.priceRange,
    prices: priceBins(offers),
    segments: segments.slice(0, LISTED_SEGMENTS),
    segmentCount: segments.length,
  };
}

function supportBy({ table, atBaseline, randomized }: Offers, { names, codeOf }: Segmenting): SegmentSupport[] {
  const [offers, baselineRows, randomRows] = [0, 0, 0].map(() => new Uint32Array(names.length));
  const [lowest, highest] = [Infinity, -Infinity].map((start) => new Float64Array(names.length).fill(start));
  const { count, first, priceMinor } = table;
  for (let row = 0; row < count; row++) {
    if (first !== null && first[row] === 0) continue;
    const code = codeOf(row);
    offers[code]++;
    baselineRows[code] += atBaseline[row];
    if (!randomized[row]) continue;
    randomRows[code]++;
    if (priceMinor[row] < lowest[code]) lowest[code] = priceMinor[row];
    if (priceMinor[row] > highest[code]) highest[code] = priceMinor[row];
  }
  return names
    .map((segment, code) => ({
      segment,
      offers: offers[code],
      baselineRows: baselineRows[code],
      randomRows: randomRows[code],
      priceRange: highest[code] > 0 ? { lowestMinor: Math.max(0, lowest[code]), highestMinor: highest[code] } : null,
    }))
    .filter((support) => support.offers > 0);
}

/** One bin for each price where there are few, and bins of a round width otherwise. */
function priceBins({ table, atBaseline }: Offers): Overlap["prices"] {
  const { count, first, priceMinor } = table;
  const distinct = new Set<number>();
  for (let row = 0; row < count && distinct.size <= PRICE_BINS; row++) distinct.add(priceMinor[row]);
  const { lowestMinor: lowest, highestMinor: highest } = rangeOf(priceMinor);
  const prices = distinct.size <= PRICE_BINS ? [...distinct].sort((left, right) => left - right) : null;
  const width = roundWidth((highest - lowest) / PRICE_BINS);
  const start = Math.floor(lowest / width) * width;
  const ranges: PriceRange[] =
    prices?.map((price) => ({ lowestMinor: price, highestMinor: price })) ??
    Array.from({ length: Math.floor((highest - start) / width) + 1 }, (_, bin) => ({
      lowestMinor: start + bin * width,
      highestMinor: start + (bin + 1) * width - 1,
    }));
  const counts = new Uint32Array(2 * ranges.length);
  for (let row = 0; row < count; row++) {
    if (first !== null && first[row] === 0) continue;
    const bin = prices ? prices.indexOf(priceMinor[row]) : Math.floor((priceMinor[row] - start) / width);
    counts[2 * bin + atBaseline[row]]++;
  }
  return ranges.map((range, bin) => ({ ...range, otherRows: counts[2 * bin], baselineRows: counts[2 * bin + 1] }));
}

/** The least of 1, 2, 5, 10, 20, 50, … that is at least `least`. */
export function roundWidth(least: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, least)));
  return power * ([1, 2, 5].find((digit) => digit * power >= least) ?? 10);
}

export function rangeOf(pricesMinor: Float64Array): PriceRange {
  let lowestMinor = Infinity;
  let highestMinor = -Infinity;
  for (let row = 0; row < pricesMinor.length; row++) {
    if (pricesMinor[row] < lowestMinor) lowestMinor = pricesMinor[row];
    if (pricesMinor[row] > highestMinor) highestMinor = pricesMinor[row];
  }
  return { lowestMinor, highestMinor };
}
