import { reserveMinor, type FloorTerms } from "./reserve";

/** One budget's books. Money is kept as whole sums and the budget derived, so that nothing drifts by rounding. */
export interface Budget extends FloorTerms {
  /** B₁. */
  allowanceMinor: number;
  quotes: number;
  /** k. */
  admitted: number;
  openAdmitted: number;
  /** Sales already reported on admitted quotes that are still open. */
  openSalesMinor: number;
  settled: number;
  settledRevenueMinor: number;
  /** The least headroom so far. Below zero, the floor was broken. */
  lowestHeadroomMinor: number;
}

export function openBudget(terms: FloorTerms, allowanceMinor: number): Budget {
  return {
    ...terms,
    allowanceMinor,
    quotes: 0,
    admitted: 0,
    openAdmitted: 0,
    openSalesMinor: 0,
    settled: 0,
    settledRevenueMinor: 0,
    lowestHeadroomMinor: allowanceMinor,
  };
}

/** Settled revenue above the promised line c·t − B₁. */
export function headroomMinor(budget: Budget): number {
  return budget.allowanceMinor + budget.settledRevenueMinor - budget.floorMinor * budget.settled;
}

/** What would be left if the next quote were admitted and no open admitted quote sold from here on. */
export function coverMinor(budget: Budget): number {
  return headroomMinor(budget) + budget.openSalesMinor - budget.floorMinor * (budget.openAdmitted + 1);
}

/** The safety gate admits the next quote only if `coverMinor` is at least this. */
export function nextReserveMinor(budget: Budget): number {
  return reserveMinor(budget, budget.admitted);
}
