export interface PeriodSales {
  quotes: number;
  sales: number;
  revenueMinor: number;
}

const REVENUE_FACTORS = ["traffic", "conversion", "price"] as const;
export type RevenueFactor = (typeof REVENUE_FACTORS)[number];

export interface FactorChange {
  factor: RevenueFactor;
  before: number;
  after: number;
  effectMinor: number;
}

/**
 * Splits a change in revenue = quotes × conversion × price paid by Shapley value: each factor's effect averaged over
 * the orders in which the three could have moved. The parts add up exactly. Null unless both periods have quotes.
 */
export function splitRevenueChange(earlier: PeriodSales, later: PeriodSales): FactorChange[] | null {
  if (earlier.quotes === 0 || later.quotes === 0) return null;
  const [before, after] = [factorsOf(earlier, later), factorsOf(later, earlier)];
  return REVENUE_FACTORS.map((factor, index) => {
    const [one, other] = [(index + 1) % 3, (index + 2) % 3];
    const together = before[one] * before[other] + after[one] * after[other];
    const crossed = before[one] * after[other] + after[one] * before[other];
    const effectMinor = (after[index] - before[index]) * (together / 3 + crossed / 6);
    return { factor, before: before[index], after: after[index], effectMinor };
  });
}

/** A period with no sales has no price, so it takes the other's and conversion explains the change. */
function factorsOf(period: PeriodSales, other: PeriodSales): number[] {
  const priced = period.sales > 0 ? period : other;
  return [period.quotes, period.sales / period.quotes, priced.sales > 0 ? priced.revenueMinor / priced.sales : 0];
}
