import { highestBaselineMinor } from "@/lib/engine/baseline";
import { formatMoney, formatPercent } from "@/lib/format";
import type { OrganisationPolicy } from "../organisation-policy";
import { percent } from "../wording";
import { isAtMost, type Gate } from "./gate";

/**
 * The widest corridor allowed. Any customer can be given any rung, so each end is measured from the baseline price
 * furthest from it. Where the baseline varies widely the ends cross, and no corridor is allowed.
 */
export function allowedCorridor(
  lowestBaselineMinor: number,
  highestBaselineMinor: number,
  policy: Pick<OrganisationPolicy, "maxBelowBaseline" | "maxAboveBaseline">,
) {
  return {
    lowestMinor: Math.max(0, Math.ceil(highestBaselineMinor * (1 - policy.maxBelowBaseline) - 1e-6)),
    highestMinor: Math.floor(lowestBaselineMinor * (1 + policy.maxAboveBaseline) + 1e-6),
  };
}

export const corridorGate: Gate = {
  id: "corridor",
  title: "The corridor stays near the baseline",
  check({ terms: { ladder, baseline, currency }, evidence, policy }) {
    const allowed = allowedCorridor(evidence.lowestBaselineMinor, highestBaselineMinor(baseline), policy);
    const varies = evidence.lowestBaselineMinor > 0 && evidence.lowestBaselineMinor < highestBaselineMinor(baseline);
    const rise = ladder.highestMinor / evidence.lowestBaselineMinor - 1;
    const span = (corridor: typeof allowed) =>
      `${formatMoney(corridor.lowestMinor, currency)} to ${formatMoney(corridor.highestMinor, currency)}`;
    return {
      passes: ladder.lowestMinor >= allowed.lowestMinor && ladder.highestMinor <= allowed.highestMinor,
      measured:
        span(ladder) + (varies && rise > 0 ? `: up to ${formatPercent(rise, 0)} above the lowest baseline price` : ""),
      limit: `${percent(policy.maxBelowBaseline)} below to ${percent(policy.maxAboveBaseline)} above${varies ? " each customer's own" : ""}`,
      remedy:
        allowed.lowestMinor < allowed.highestMinor
          ? `Keep the corridor within ${span(allowed)}.`
          : "The baseline varies too much for one corridor to be near it for everyone. Split the product by price level, or ask for a waiver.",
    };
  },
};

export const costGate: Gate = {
  id: "unit-cost",
  title: "Every price is above unit cost",
  check({ terms, product: { unitCostMinor } }) {
    if (unitCostMinor === null) return null;
    const [lowest, cost] = [terms.ladder.lowestMinor, unitCostMinor].map((minor) => formatMoney(minor, terms.currency));
    return {
      passes: terms.ladder.lowestMinor > unitCostMinor,
      measured: `Lowest price ${lowest}`,
      limit: `Above ${cost}`,
      remedy: `Raise the bottom of the corridor above ${cost}.`,
      basis: `${lowest} against ${cost}`,
    };
  },
};

export const randomShareGate: Gate = {
  id: "random-share",
  title: "Few prices are randomized",
  check: ({ terms, policy }) => ({
    passes: isAtMost(terms.randomShareCap, policy.maxRandomShare),
    measured: `Capped at ${percent(terms.randomShareCap)} of quotes`,
    limit: `At most ${percent(policy.maxRandomShare)}`,
    remedy: `Lower the cap to ${percent(policy.maxRandomShare)} or less. It is enforced on every quote.`,
  }),
};
