import { observeAssignments, observeOffer, openEvidence } from "@/lib/monitor/evidence";
import { MAX_PURCHASES, type Cohort } from "@/lib/monitor/lift";
import type { Random } from "@/lib/numeric/random";

/** Each arm has one price. A refuser comes back for another offer with chance `refuserReturns`, and so on. */
export interface Scenario {
  holdoutShare: number;
  baseline: { priceMinor: number; chance: number };
  treated: { priceMinor: number; chance: number };
  refuserReturns?: number;
  buyerReturns?: number;
  /** R̲0 as a share of what the baseline earns. 1 is the hardest case for false alarms. */
  certifiedShare?: number;
}

/** A deployment as the monitor sees it, one customer at a time. */
export function monitoredMarket(scenario: Scenario, random: Random) {
  const { holdoutShare, baseline, treated, refuserReturns = 0, buyerReturns = 0, certifiedShare = 1 } = scenario;
  const cohort: Cohort = {
    holdoutShare,
    lowerBoundMinor: certifiedShare * baseline.priceMinor * baseline.chance,
    highestBaselineMinor: baseline.priceMinor,
    highestPriceMinor: 2 * treated.priceMinor,
    mostPurchases: 1,
    treated: { customers: 0, revenueMinor: 0, squares: 0 },
    holdout: { customers: 0, revenueMinor: 0, squares: 0 },
  };
  const evidence = openEvidence();
  let atMs = 0;
  function admit(customers: number, demand = 1) {
    const before = cohort.holdout.customers;
    for (let customer = 0; customer < customers; customer++) {
      const heldOut = random() < holdoutShare;
      const { priceMinor, chance } = heldOut ? baseline : treated;
      let purchases = 0;
      for (let offer = 0; offer < MAX_PURCHASES; offer++) {
        const bought = random() < demand * chance;
        const kind = offer > 0 ? "other" : heldOut ? "baseline" : "admitted";
        observeOffer(evidence, cohort, kind, bought ? priceMinor : null, ++atMs);
        if (bought) purchases++;
        const returns = bought ? buyerReturns : refuserReturns;
        if (returns === 0 || random() >= returns) break;
      }
      const arm = heldOut ? cohort.holdout : cohort.treated;
      arm.customers++;
      arm.revenueMinor += purchases * priceMinor;
      arm.squares += (purchases * priceMinor) ** 2;
      cohort.mostPurchases = Math.max(cohort.mostPurchases, purchases);
    }
    const heldOut = cohort.holdout.customers - before;
    observeAssignments(evidence, customers - heldOut, heldOut, 0);
  }
  return { cohort, evidence, admit };
}

/** The scenario whose treated price, at this chance of a sale, earns exactly what the baseline does per customer. */
export function withNoLift(scenario: Omit<Scenario, "treated">, chance: number): Scenario {
  const { baseline, refuserReturns = 0, buyerReturns = 0 } = scenario;
  const purchases = (buys: number) => {
    const returns = buys * buyerReturns + (1 - buys) * refuserReturns;
    return (buys * (1 - returns ** MAX_PURCHASES)) / (1 - returns);
  };
  const priceMinor = (baseline.priceMinor * purchases(baseline.chance)) / purchases(chance);
  return { ...scenario, treated: { priceMinor, chance } };
}

/** Prints a measured figure when MEASURE is set, which is how the docs' figures are made. */
export function measured<Value>(name: string, value: Value): Value {
  if (process.env.MEASURE) process.stdout.write(`${name}: ${JSON.stringify(value)}\n`);
  return value;
}

export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];
