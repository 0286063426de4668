import { bisect } from "@/lib/numeric/bisect";
import { anytimeLowerBound, rescale, type Scoring } from "./anytime-bound";
import { FALSE_ALARM } from "./false-alarms";

/** A customer with more purchases in one lift period counts as this many, so one reseller cannot swamp the rest. */
export const MAX_PURCHASES = 10;

/** Revenue per customer over the lift period, summed over one arm. */
export interface ArmSums {
  customers: number;
  revenueMinor: number;
  squares: number;
}

/** The customers who were first quoted under one revision. */
export interface Cohort {
  holdoutShare: number;
  lowerBoundMinor: number;
  highestBaselineMinor: number;
  highestPriceMinor: number;
  /** The most purchases by one customer of either arm, which sets the range of the bound. */
  mostPurchases: number;
  treated: ArmSums;
  holdout: ArmSums;
}

export interface Lift {
  verdict: "better" | "worse" | "unclear";
  treatedCustomers: number;
  holdoutCustomers: number;
  /** Revenue per customer. */
  holdoutMinor: number;
  liftMinor: number;
  lowMinor: number;
  highMinor: number;
}

/** Revenue is scored around multiples of R̲0. Any centre is unbiased; the one nearest the truth is tightest. */
const CENTRES = [
  { multiple: 1, weight: 0.8 },
  { multiple: 1.7, weight: 0.1 },
  { multiple: 3, weight: 0.1 },
];

/** Treated less holdout, with a 95% interval that is valid however often it is read. Null until both arms have a customer. */
export function measureLift(allCohorts: Cohort[]): Lift | null {
  const cohorts = allCohorts.filter((cohort) => cohort.holdoutShare > 0);
  const compared = cohorts.filter(({ treated, holdout }) => treated.customers > 0 && holdout.customers > 0);
  if (compared.length === 0) return null;
  const size = (cohort: Cohort) => cohort.treated.customers + cohort.holdout.customers;
  const meanOf = (arm: "treated" | "holdout") =>
    total(compared, (cohort) => (size(cohort) * cohort[arm].revenueMinor) / cohort[arm].customers) /
    total(compared, size);
  const holdoutMinor = meanOf("holdout");
  const liftMinor = meanOf("treated") - holdoutMinor;
  const widest = Math.max(...cohorts.map((cohort) => cohort.highestPriceMinor * Math.max(1, cohort.mostPurchases)));
  const lowMinor = Math.min(liftMinor, Math.max(-widest, bound(cohorts, 1)));
  const highMinor = Math.max(liftMinor, Math.min(widest, -bound(cohorts, -1)));
  return {
    verdict: lowMinor > 0 ? "better" : highMinor < 0 ? "worse" : "unclear",
    treatedCustomers: total(cohorts, (cohort) => cohort.treated.customers),
    holdoutCustomers: total(cohorts, (cohort) => cohort.holdout.customers),
    holdoutMinor,
    liftMinor,
    lowMinor,
    highMinor,
  };
}

const FURTHEST_GROWTH = 1_000;

/** How many more customers a verdict needs if the results so far hold. Null if a thousand times as many would not do. */
export function customersToVerdict(cohorts: Cohort[]): number | null {
  const lift = measureLift(cohorts);
  const unclearAt = (logGrowth: number) =>
    measureLift(cohorts.map((cohort) => grow(cohort, Math.exp(logGrowth))))?.verdict === "unclear";
  if (!lift || unclearAt(Math.log(FURTHEST_GROWTH))) return null;
  const growth = Math.exp(bisect(0, Math.log(FURTHEST_GROWTH), unclearAt, 14));
  return Math.ceil((growth - 1) * (lift.treatedCustomers + lift.holdoutCustomers));
}

/** Each customer's score is their centred revenue over the chance of their arm, negated for the holdout. */
function bound(cohorts: Cohort[], sign: number): number {
  const scorings = CENTRES.map(({ multiple, weight }): Scoring => {
    const groups = cohorts.flatMap((cohort) => {
      const score = (arm: ArmSums, highestMinor: number, scale: number) => {
        const highest = highestMinor * Math.max(1, cohort.mostPurchases);
        const moments = { count: arm.customers, sum: arm.revenueMinor, squares: arm.squares, lowest: 0, highest };
        return rescale(moments, multiple * cohort.lowerBoundMinor, sign * scale);
      };
      return [
        score(cohort.treated, cohort.highestPriceMinor, 1 / (1 - cohort.holdoutShare)),
        score(cohort.holdout, cohort.highestBaselineMinor, -1 / cohort.holdoutShare),
      ];
    });
    return { weight, groups };
  });
  const [{ holdoutShare, lowerBoundMinor, highestBaselineMinor }] = cohorts;
  const spread = offerSpreadMinor(lowerBoundMinor, highestBaselineMinor) / Math.sqrt(holdoutShare * (1 - holdoutShare));
  return anytimeLowerBound(scorings, spread, FALSE_ALARM.harm);
}

/** The standard deviation of one baseline offer's revenue, as the certificate would have it. */
export function offerSpreadMinor(lowerBoundMinor: number, highestBaselineMinor: number): number {
  return Math.sqrt(lowerBoundMinor * Math.max(highestBaselineMinor - lowerBoundMinor, 0.05 * lowerBoundMinor));
}

function grow(cohort: Cohort, factor: number): Cohort {
  const scaled = (arm: ArmSums) => ({
    customers: arm.customers * factor,
    revenueMinor: arm.revenueMinor * factor,
    squares: arm.squares * factor,
  });
  return { ...cohort, treated: scaled(cohort.treated), holdout: scaled(cohort.holdout) };
}

function total(cohorts: Cohort[], value: (cohort: Cohort) => number): number {
  return cohorts.reduce((sum, cohort) => sum + value(cohort), 0);
}
