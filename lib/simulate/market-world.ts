import { dot } from "@/lib/numeric/matrix";
import { marketBaseline, marketChance, marketIndex, marketLadder, marketUnit, type Market } from "./market";
import type { World } from "./world";

/** A change that begins at one live round. */
export interface Drift {
  kind: "parameter" | "context";
  /**
   * For `parameter`, every slope changes by this share of itself, up and down in turn, and the average valuation
   * falls by this share of the sum of the slopes' sizes. For `context`, features crowd into the top 1 − size of their range.
   */
  size: number;
  atRound: number;
}

export function marketWorld(market: Market, drift?: Drift): World {
  const unit = marketUnit(market);
  const shifted = drift?.kind === "parameter" ? shiftedMarket(market, drift.size) : market;
  const bestRevenue = bestRevenueTable(market, [market, shifted]);
  const width = market.valuation.slopes.length + 1;
  return {
    ladder: marketLadder(market),
    width,
    highestBaselineMinor: Math.round((market.baseline.intercept + reach(market.baseline.slopes)) * unit),
    visit(random, round) {
      const drifted = drift !== undefined && round >= drift.atRound;
      const span = drifted && drift.kind === "context" ? 2 * (1 - drift.size) : 2;
      const features: number[] = [];
      for (let k = 1; k < width; k++) features.push(1 - span * random());
      const index = marketIndex(drifted ? shifted : market, features);
      return {
        context: [1].concat(features),
        baselineMinor: Math.round(marketBaseline(market, features) * unit),
        reluctance: random(),
        chanceAt: (priceMinor) => marketChance(market, index, priceMinor / unit),
        bestRevenueMinor: () => bestRevenue(index) * unit,
      };
    },
  };
}

function reach(slopes: number[]): number {
  return dot(slopes, slopes.map(Math.sign));
}

function shiftedMarket(market: Market, size: number): Market {
  const { scale, intercept, slopes } = market.valuation;
  const spread = reach(slopes) || (scale === "log" ? 1 : intercept / 2);
  const moved = slopes.map((slope, k) => slope * (k % 2 === 0 ? 1 - size : 1 + size));
  return { ...market, valuation: { scale, intercept: intercept - size * spread, slopes: moved } };
}

const TABLE_NODES = 400;
const COARSE_PRICES = 200;

/** The best expected revenue over the whole corridor, not just its rungs, as a function of the index. */
function bestRevenueTable(market: Market, variants: Market[]): (index: number) => number {
  const low = Math.min(...variants.map(({ valuation }) => valuation.intercept - reach(valuation.slopes)));
  const high = Math.max(...variants.map(({ valuation }) => valuation.intercept + reach(valuation.slopes)));
  const spacing = (high - low) / TABLE_NODES || 1;
  const table: number[] = [];
  const at = (node: number) => (table[node] ??= bestRevenueAt(market, low + node * spacing));
  return (index) => {
    const place = Math.max(0, (index - low) / spacing);
    const node = Math.floor(place);
    return at(node) + (place - node) * (at(node + 1) - at(node));
  };
}

/** Scans the corridor, then twice more around the best price so far. */
function bestRevenueAt(market: Market, index: number): number {
  let [from, to, bestPrice, best] = [market.floor, market.ceiling, market.floor, 0];
  for (const points of [COARSE_PRICES, 20, 20]) {
    const gap = (to - from) / points;
    for (let point = 0; point <= points; point++) {
      const price = from + point * gap;
      const revenue = price * marketChance(market, index, price);
      if (revenue > best) [best, bestPrice] = [revenue, price];
    }
    [from, to] = [Math.max(market.floor, bestPrice - gap), Math.min(market.ceiling, bestPrice + gap)];
  }
  return best;
}
