import { toMajor, toMinor } from "@/lib/engine/money";
import { suggestedClass } from "./feature-classes";
import type { LoggingPolicy, Randomization } from "./logging-policy";
import type { DeclaredBaseline } from "./policy-baseline";
import { countValues, type SampledColumn } from "./profile-columns";
import { featureType, proposeMapping, type Mapping } from "./propose-mapping";

const MOST_ARMS = 12;
type Arms = Extract<Randomization, { kind: "arms" }>;
type Uniform = Extract<Randomization, { kind: "uniform" }>;

export interface Proposal {
  /** A column that could not be guessed is "", so this may not be valid yet. */
  policy: LoggingPolicy;
  /** Starting values, should the user say that prices were chosen in one of these ways. */
  arms: Arms;
  uniform: Uniform;
}

/** A first draft for a person to confirm. `knownPrice` is the product's one usual price, if it has one. */
export function proposePolicy(columns: SampledColumn[], currency: string, knownPrice?: number): Proposal {
  const mapping = proposeMapping(columns);
  const rounded = (column?: SampledColumn) =>
    column?.numbers.map((major) => toMajor(toMinor(major, currency), currency)) ?? [];
  const prices = rounded(mapping.price);
  const { baseline, usual } = proposeBaseline(mapping, prices, rounded(mapping.baseline), knownPrice);
  const valid = prices.filter(Number.isFinite);
  const others = prices.filter(
    (price, row) => Number.isFinite(price) && Number.isFinite(usual[row]) && price !== usual[row],
  );
  const { arms, isDesigned } = proposeArms(valid);
  const uniform = proposeUniform(others, valid.length, mapping.flag?.name);

  // Chance is claimed only where the prices look like a designed experiment. Anything else gets the cautious "unknown".
  let randomization: Randomization = { kind: "unknown" };
  if (mapping.propensity)
    randomization = {
      kind: "column",
      column: mapping.propensity.name,
      estimated: /est|fit|pred/i.test(mapping.propensity.name),
    };
  else if (valid.length > 0 && others.length === 0) randomization = { kind: "none" };
  else if (baseline.kind === "constant" && isDesigned) randomization = arms;
  else if (looksUniform(others, uniform)) randomization = uniform;

  const features = mapping.features.map((column) => ({
    name: column.name,
    type: featureType(column),
    class: suggestedClass(column.name),
  }));
  const policy = {
    currency,
    priceColumn: mapping.price?.name ?? "",
    outcomeColumn: mapping.outcome?.name ?? "",
    customerColumn: mapping.customer?.name,
    timeColumn: mapping.time?.name,
    features,
    baseline,
    randomization,
  };
  return { policy, arms, uniform };
}

/** The rule, and the price that it gives each sampled row. */
function proposeBaseline(
  mapping: Mapping,
  prices: number[],
  listed: number[],
  knownPrice = NaN,
): { baseline: DeclaredBaseline; usual: number[] } {
  if (mapping.baseline) {
    const highest = listed.reduce((most, price) => (price > most ? price : most), 0);
    return { baseline: { kind: "column", column: mapping.baseline.name, highest }, usual: listed };
  }
  const commonest = (values: number[]) => countValues(values.filter(Number.isFinite))[0]?.[0] ?? knownPrice;
  const hits = (usual: number[]) => usual.filter((price, row) => price === prices[row]).length;
  const price = prices.includes(knownPrice) && Number.isFinite(knownPrice) ? knownPrice : commonest(prices);
  let best = { baseline: { kind: "constant", price: price || 0 } as DeclaredBaseline, usual: prices.map(() => price) };

  // A table must explain clearly more rows than any one price does, since it always explains a few more by chance.
  let toBeat = hits(Array(prices.length).fill(commonest(prices))) + 0.15 * prices.length;
  for (const { name, kind, distinct, levels, words } of mapping.features) {
    if (kind !== "category" || distinct > Math.min(30, prices.length / 20)) continue;
    const table = new Map(
      levels.filter(Boolean).map((level) => [level, commonest(prices.filter((_, row) => words[row] === level))]),
    );
    const usual = words.map((word) => table.get(word) ?? NaN);
    if (hits(usual) <= toBeat) continue;
    toBeat = hits(usual);
    best = { baseline: { kind: "table", feature: name, prices: Object.fromEntries(table) }, usual };
  }
  return best;
}

/** Equal or round shares if they fit, as a designed test has, or else the shares seen. */
function proposeArms(prices: number[]): { arms: Arms; isDesigned: boolean } {
  const seen = countValues(prices)
    .slice(0, MOST_ARMS)
    .sort(([left], [right]) => left - right);
  const withShares = (share: (rows: number) => number): Arms => ({
    kind: "arms",
    arms: seen.map(([price, rows]) => ({ price, probability: share(rows) })),
  });
  const toNearest = (parts: number) => withShares((rows) => Math.round((parts * rows) / prices.length) / parts);
  const designs = [withShares(() => Number((1 / seen.length).toFixed(4))), toNearest(10), toNearest(20)];
  const design = designs.find((candidate) => fitsArms(prices, candidate));
  return { arms: design ?? addingUp(toNearest(1_000)), isDesigned: design !== undefined };
}

/** The largest arm takes up what rounding left over. */
function addingUp({ kind, arms }: Arms): Arms {
  const excess = arms.reduce((sum, arm) => sum + arm.probability, 0) - 1;
  if (Math.abs(excess) > arms.length / 2_000) return { kind, arms };
  const [largest] = arms.toSorted((one, other) => other.probability - one.probability);
  const probability = Number((largest.probability - excess).toFixed(3));
  return { kind, arms: arms.map((arm) => (arm === largest ? { ...arm, probability } : arm)) };
}

/** In each third of the file, since prices that were changed over time also have shares. */
function fitsArms(prices: number[], { arms }: Arms): boolean {
  if (arms.length !== new Set(prices).size || Math.abs(arms.reduce((sum, arm) => sum + arm.probability, 0) - 1) > 0.001)
    return false;
  const third = Math.ceil(prices.length / 3);
  return [prices, ...[0, 1, 2].map((part) => prices.slice(part * third, (part + 1) * third))].every((part) =>
    arms.every(({ price, probability }) => {
      const expected = probability * part.length;
      return (
        Math.abs(part.filter((shown) => shown === price).length - expected) <
        3.5 * Math.sqrt(expected * (1 - probability))
      );
    }),
  );
}

function proposeUniform(others: number[], rows: number, flagColumn?: string): Uniform {
  const sorted = Float64Array.from(others).sort();
  const [least = 0, most = 1] = [sorted[0], sorted.at(-1)];
  // The true ends lie a little beyond the extremes seen, and are usually round.
  const step = 10 ** Math.floor(Math.log10((most - least || 1) / 5));
  const round = (steps: number) => Number((steps * step).toPrecision(12));
  const share = Number((others.length / Math.max(1, rows)).toPrecision(2)) || 0.05;
  return {
    kind: "uniform",
    share,
    low: round(Math.floor(least / step + 1e-9)),
    high: round(Math.ceil(most / step - 1e-9)),
    flagColumn,
  };
}

/** Kolmogorov–Smirnov, at about the 0.1% level. */
function looksUniform(others: number[], { low, high, share }: Uniform): boolean {
  const sorted = Float64Array.from(others).sort();
  const isNear = (price: number, rank: number) =>
    Math.abs((price - low) / (high - low) - (rank + 0.5) / sorted.length) < 2 / Math.sqrt(sorted.length);
  return share < 1 && new Set(sorted).size > 2 * MOST_ARMS && sorted.every(isNear);
}
