import { armChances, type Offers } from "./offers";
import { crossFit, fitChance, type Predictors } from "./predictors";
import type { PropensitySource } from "./report";

/** No fitted propensity is taken to be below this, so no fitted weight is above its inverse. */
export const POSITIVITY_FLOOR = 0.01;

/** A set of offers as evidence about the baseline. Arrays follow `rows`. */
export interface Weighted {
  rows: Uint32Array;
  /** One over the chance of the baseline price where it was shown, and 0 elsewhere. */
  weights: Float64Array;
  /** What the offer earned, where the baseline price was shown. */
  revenueMinor: Float64Array;
  flooredRows: number;
}

/** What the policy alone says of the chance of the baseline price. */
export interface Design {
  source: PropensitySource;
  /** Where it is the same for every row. */
  constantChance: number | null;
  /** A chance that every row is known to have had, shown the baseline or not. */
  leastChance: number | null;
}

export function designOf({ policy, baseline }: Offers): Design {
  const { randomization } = policy;
  const constant = (chance: number): Design => ({ source: "logged", constantChance: chance, leastChance: chance });
  switch (randomization.kind) {
    case "none":
      return constant(1);
    case "uniform":
      return constant(1 - randomization.share);
    case "arms": {
      const arms = armChances(policy);
      const prices =
        baseline.kind === "constant"
          ? [baseline.priceMinor]
          : baseline.kind === "table"
            ? baseline.prices.map((entry) => entry.priceMinor)
            : [...arms.keys()];
      const chances = prices.flatMap((priceMinor) => arms.get(priceMinor) ?? []);
      const leastChance = Math.min(...chances);
      return {
        source: "logged",
        constantChance: leastChance === Math.max(...chances) ? leastChance : null,
        leastChance,
      };
    }
    case "column": {
      if (randomization.estimated) return { source: "supplied-estimate", constantChance: null, leastChance: null };
      return { source: "logged", constantChance: null, leastChance: randomization.leastChance ?? null };
    }
    case "unknown":
      return { source: "fitted", constantChance: null, leastChance: null };
  }
}

export function weigh(offers: Offers, design: Design, rows: Uint32Array, predictors: () => Predictors): Weighted {
  const { table, atBaseline } = offers;
  const chanceAt = baselineChance(offers, design, rows, predictors);
  const floor = design.source === "fitted" ? POSITIVITY_FLOOR : 0;
  const weights = new Float64Array(rows.length);
  const revenueMinor = new Float64Array(rows.length);
  let flooredRows = 0;
  for (let place = 0; place < rows.length; place++) {
    const row = rows[place];
    if (!atBaseline[row]) continue;
    const chance = chanceAt(row, place);
    if (chance < floor) flooredRows++;
    weights[place] = 1 / Math.max(chance, floor);
    if (table.bought[row]) revenueMinor[place] = Math.min(table.priceMinor[row], table.baselineMinor[row]);
  }
  return { rows, weights, revenueMinor, flooredRows };
}

function baselineChance(offers: Offers, design: Design, rows: Uint32Array, predictors: () => Predictors) {
  const { constantChance } = design;
  const { propensity, baselineMinor } = offers.table;
  if (constantChance !== null) return () => constantChance;
  if (propensity) return (row: number) => propensity[row];
  if (design.source === "fitted") {
    const modelFor = crossFit(rows, (half) => fitChance(predictors(), half, offers.atBaseline));
    return (row: number, place: number) => modelFor(place)(row);
  }
  const arms = armChances(offers.policy);
  return (row: number) => arms.get(baselineMinor[row]) ?? 1;
}

/** The least weight that a row can deserve if its odds of the baseline price are wrong by Γ (Tan, 2006), then clipped. */
export function cautiousWeight(weight: number, gamma: number, cap: number): number {
  return Math.min(cap, weight > 1 ? 1 + (weight - 1) / gamma : weight);
}
