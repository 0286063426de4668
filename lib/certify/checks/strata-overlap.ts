import { formatCount, formatNumber, formatShare } from "@/lib/format";
import type { Offers } from "../offers";
import type { Check, Overlap } from "../report";
import { crossStrata, stratumColumns, type Strata } from "../strata";
import { contradiction, listed, noOverlap } from "../wording";
import { FALSE_ALARM } from "./surprise";

/** Propensities are rounded, so weights may be this far too large without contradicting the log. */
const ROUNDING = 0.05;
/** Baseline rows must stand for this share of offers. The rest had too little chance to appear, and count as nothing. */
const LEAST_WEIGHT = 0.8;
/** A stratum without a baseline row is refused when luck would leave any stratum so less often than this. */
const UNLUCKY = 0.01;

/** For policies whose chances vary by row: every stratum needs a chance of its baseline price. */
export function checkStrata(offers: Offers): { checks: Check[]; emptyStrata: Overlap["emptyStrata"] } {
  const { table, policy } = offers;
  const columns = stratumColumns(table, policy);
  // A level can be plainly without overlap even when each of its combinations is too small to tell.
  if (columns.length > 1) for (const column of columns) emptyStrataOf(offers, crossStrata(table.count, [column]));
  const strata = crossStrata(table.count, columns);
  const emptyStrata = emptyStrataOf(offers, strata);
  const finding =
    emptyStrata.count === 0
      ? `Each has baseline rows (${formatNumber(strata.count)} in all).`
      : `${emptyStrata.count} of ${formatNumber(strata.count)} are too small to have a baseline row, and count as earning nothing.`;
  const checks = [{ name: "Every stratum had a chance of its baseline price", finding }];
  if (table.propensity) checks.push(checkWeights(offers, table.propensity, strata));
  return { checks: [...checks, ...checkLeastChance(offers)], emptyStrata };
}

/** The doubly robust bound's lowest score comes from this declaration, so no row may belie it. */
function checkLeastChance({ table, policy, atBaseline }: Offers): Check[] {
  const least = policy.randomization.kind === "column" ? policy.randomization.leastChance : undefined;
  if (least === undefined || !table.propensity) return [];
  // Another price's probability, as rounded in the log, leaves at most the rest for the baseline's.
  const isBelow = (chance: number, row: number) => (atBaseline[row] ? chance < least : 1.005 - chance < least);
  const below = table.propensity.reduce((sum, chance, row) => sum + Number(isBelow(chance, row)), 0);
  if (below > 0) {
    throw contradiction(
      `the baseline price had less than the declared least chance, ${formatShare(least)}, on ${formatCount(below, "row")}.`,
    );
  }
  return [
    { name: "The least chance holds", finding: `No row had less than ${formatShare(least)} for its baseline price.` },
  ];
}

const isCounted = ({ table }: Offers, row: number) => table.first?.[row] !== 0 && !table.erased?.[row];

function emptyStrataOf(offers: Offers, { count, codes, nameOf }: Strata): Overlap["emptyStrata"] {
  const { table, atBaseline } = offers;
  const sizes = new Uint32Array(count);
  const baselineRows = new Uint32Array(count);
  let [total, totalAtBaseline] = [0, 0];
  for (let row = 0; row < table.count; row++) {
    if (!isCounted(offers, row)) continue;
    sizes[codes[row]]++;
    baselineRows[codes[row]] += atBaseline[row];
    total++;
    totalAtBaseline += atBaseline[row];
  }
  const empty = [...sizes.keys()].filter((code) => sizes[code] > 0 && baselineRows[code] === 0);
  const spent = chancesSpent(offers, codes, empty);
  const impossible = empty.filter(
    (code) => spent(code) > 0.995 || (1 - totalAtBaseline / total) ** sizes[code] < UNLUCKY / count,
  );
  if (impossible.length > 0) {
    throw noOverlap(`no offer had the baseline price where ${listed(impossible.map(nameOf).sort(), 20)}.`);
  }
  const offersLost = empty.reduce((sum, code) => sum + sizes[code], 0);
  return { count: empty.length, offers: offersLost, names: empty.map(nameOf).sort().slice(0, 20) };
}

/** The probability that a stratum's logged prices take up. At 1, none is left for the baseline price. */
function chancesSpent({ table }: Offers, codes: Uint16Array, wanted: number[]): (code: number) => number {
  const { propensity, priceMinor } = table;
  const byStratum = new Map(wanted.map((code) => [code, new Map<number, number>()]));
  for (let row = 0; propensity && wanted.length > 0 && row < table.count; row++) {
    const byPrice = byStratum.get(codes[row]);
    byPrice?.set(priceMinor[row], Math.min(propensity[row], byPrice.get(priceMinor[row]) ?? 1));
  }
  return (code) => [...(byStratum.get(code)?.values() ?? [])].reduce((sum, chance) => sum + chance, 0);
}

/** True propensities give baseline rows weights that average 1 over all offers, with variance E[w·(w − 1)]. */
function checkWeights(offers: Offers, propensity: Float64Array, { count, codes, nameOf }: Strata): Check {
  // The entry after the last stratum is for all offers.
  const [sizes, sums, variances] = [0, 0, 0].map(() => new Float64Array(count + 1));
  const add = (code: number, weight: number) => {
    sizes[code]++;
    sums[code] += weight;
    variances[code] += weight * (weight - 1);
  };
  for (const row of offers.first) {
    if (offers.table.erased?.[row]) continue;
    const weight = offers.atBaseline[row] / propensity[row];
    add(codes[row], weight);
    add(count, weight);
  }
  const reach = (code: number) => Math.sqrt(2 * Math.log((count + 1) / FALSE_ALARM) * (variances[code] + 1));
  const standFor = (code: number) => `${formatShare(sums[code] / sizes[code])} of ${formatCount(sizes[code], "offer")}`;
  const heavy = [...sizes.keys()].filter((code) => sums[code] - reach(code) > (1 + ROUNDING) * sizes[code]);
  if (heavy.length > 0) {
    const findings = heavy.map((code) => `${standFor(code)} (${code === count ? "overall" : nameOf(code)})`).sort();
    throw contradiction(
      `the propensities are too small. Weighted by them, baseline rows stand for ${listed(findings, 3)}.`,
    );
  }
  if (sums[count] + reach(count) < LEAST_WEIGHT * sizes[count]) {
    throw contradiction(
      `weighted by their propensities, baseline rows stand for only ${standFor(count)}. ` +
        "Either the propensities are too large, or the other offers had almost no chance of the baseline price.",
    );
  }
  return { name: "Propensities agree with the log", finding: `Weighted baseline rows stand for ${standFor(count)}.` };
}
