import { leastAllowanceMinor } from "@/lib/engine/reserve";
import { formatMoney } from "@/lib/format";
import { allowanceSpan, dailyRevenueMinor, earlierPromises, earlierShortfallMinor, floorOf } from "../exposure";
import { counted, percent } from "../wording";
import { isAtMost, type Gate } from "./gate";

export const betaGate: Gate = {
  id: "beta",
  title: "The slack β is within the limit",
  check: ({ terms, policy }) => ({
    passes: isAtMost(terms.beta, policy.maxBeta),
    measured: percent(terms.beta),
    limit: `At most ${percent(policy.maxBeta)}`,
    remedy: `Lower β to ${percent(policy.maxBeta)} or less.`,
  }),
};

export const deltaGate: Gate = {
  id: "delta",
  title: "The promise is made with enough confidence",
  check: ({ terms, policy }) => ({
    passes: isAtMost(terms.delta, policy.maxDelta),
    measured: percent(1 - terms.delta),
    limit: `At least ${percent(1 - policy.maxDelta)}`,
    remedy: `Issue a certificate with δ of ${percent(policy.maxDelta)} or less, and launch on that one.`,
  }),
};

export const leastAllowanceGate: Gate = {
  id: "least-allowance",
  title: "The allowance covers the baseline's own bad luck",
  integrity: true,
  check({ terms }) {
    const leastMinor = leastAllowanceMinor(floorOf(terms));
    const least = formatMoney(leastMinor, terms.currency);
    return {
      passes: terms.allowanceMinor >= leastMinor,
      measured: formatMoney(terms.allowanceMinor, terms.currency),
      limit: `At least ${least}`,
      remedy: `With less, no promise can be made. Raise the allowance to ${least} or more, or raise β.`,
    };
  },
};

export const allowanceGate: Gate = {
  id: "allowance",
  title: "The allowance is within the limit",
  check({ terms, evidence, policy }) {
    const dailyMinor = dailyRevenueMinor(terms, evidence.offersPerDay);
    const most = formatMoney(Math.floor(policy.maxAllowanceDays * dailyMinor), terms.currency);
    const days = terms.allowanceMinor / dailyMinor;
    return {
      passes: isAtMost(days, policy.maxAllowanceDays),
      measured: `${formatMoney(terms.allowanceMinor, terms.currency)}, or ${allowanceSpan(terms, evidence.offersPerDay)} of revenue`,
      limit: `At most ${counted(policy.maxAllowanceDays, "day")}`,
      remedy: `Lower the allowance to ${most} or less. A higher β needs a smaller allowance.`,
    };
  },
};

export const exposureGate: Gate = {
  id: "exposure",
  title: "Earlier shortfalls leave room for this allowance",
  check({ terms, evidence, policy, promises }) {
    const lostMinor = earlierShortfallMinor(promises, terms);
    if (lostMinor === 0 && policy.maxExposureDays >= policy.maxAllowanceDays) return null;
    const money = (minor: number) => formatMoney(minor, terms.currency);
    const mostMinor = Math.floor(policy.maxExposureDays * dailyRevenueMinor(terms, evidence.offersPerDay));
    return {
      passes: lostMinor + terms.allowanceMinor <= mostMinor,
      measured: `${money(lostMinor)} short so far, plus ${money(terms.allowanceMinor)}`,
      limit: `At most ${money(mostMinor)}, or ${counted(policy.maxExposureDays, "day")} of revenue`,
      remedy:
        mostMinor - lostMinor >= leastAllowanceMinor(floorOf(terms))
          ? `Lower the allowance to ${money(mostMinor - lostMinor)} or less.`
          : "Earlier launches have used up what this product may lose. Find out why before asking for a waiver.",
      // The shortfall of a launch that is still running moves with every quote, and would void a waiver at once.
      basis: `${terms.allowanceMinor} after ${earlierPromises(promises, terms).length} promises`,
    };
  },
};

export const forcedGate: Gate = {
  id: "forced",
  title: "The learner would get to set prices",
  check({ terms, evidence: { forcedShare, forcedRemedy }, policy }) {
    const orBeta = forcedRemedy?.beta ? `, or β of ${percent(forcedRemedy.beta)}` : "";
    return {
      passes: isAtMost(forcedShare, policy.maxForcedShare),
      measured: `${percent(forcedShare)} forced to the baseline in 30 simulated days`,
      limit: `At most ${percent(policy.maxForcedShare)}`,
      remedy: forcedRemedy
        ? `An allowance of ${formatMoney(forcedRemedy.allowanceMinor, terms.currency)} would do${orBeta}.`
        : "Raise the allowance or β, narrow the corridor, or shorten the product's window.",
    };
  },
};
