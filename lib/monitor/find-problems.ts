import { DAY_MS } from "@/lib/durations";
import type { Baseline } from "@/lib/engine/baseline";
import { headroomMinor, nextReserveMinor, type Budget } from "@/lib/engine/budget";
import { FEATURE_CLASSES, isPersonal, type ClassedFeature } from "@/lib/engine/features";
import type { Terms } from "@/lib/engine/terms";
import { formatCount, formatDuration, formatMoney, formatNumber, formatPercent, formatTime } from "@/lib/format";
import { canonicalJson } from "@/lib/ledger/canonical";
import { isQuiet, type Arrivals } from "./arrivals";
import { CHECK_KINDS, type CheckKind, type Finding } from "./checks";
import { recentForcedShare, type Evidence } from "./evidence";
import type { Lift } from "./lift";
import { hasRatioMismatch } from "./sample-ratio";

const EXPIRY_NOTICE_MS = 7 * DAY_MS;

export interface HealthFacts {
  atMs: number;
  terms: Pick<Terms, "currency" | "certificate" | "baseline" | "features" | "holdoutShare" | "windowMs">;
  productBaseline: Baseline;
  productFeatures: ClassedFeature[];
  /** The promised budget. */
  budget: Budget;
  evidence: Evidence;
  arrivals: Arrivals;
  /** Among the customers of the running revision. */
  lift: Lift | null;
}

type Detail = Omit<Finding, "kind"> | string | false | null | undefined;

/** Every check on one deployment that is failing, the gravest first. */
export function findProblems(facts: HealthFacts): Finding[] {
  const { atMs, terms, budget, evidence, arrivals, lift } = facts;
  const { outage, shortfall, treated, holdout, lateness } = evidence;
  const money = (minor: number) => formatMoney(minor, terms.currency);
  const { expiresAtMs, lowerBoundMinor } = terms.certificate;
  const expiry = formatTime(expiresAtMs, "UTC");
  const shift = evidence.drift?.features.find((feature) => feature.shift)?.shift;
  const stricter = facts.productFeatures.find((feature) => terms.features.some((used) => isStricter(feature, used)));

  const details: Partial<Record<CheckKind, Detail>> = {
    silence: outage && {
      message:
        `No purchase was reported in time for ${formatCount(outage.offers, "customer")} in a row, which chance cannot explain. ` +
        `Silence counts as refusal, so it drains the budget and misleads the model.` +
        (outage.untilMs === null ? "" : " Purchases are arriving again."),
      fromMs: outage.fromMs,
      untilMs: outage.untilMs,
    },
    "floor-breach":
      evidence.breached &&
      `At its lowest, settled revenue was ${money(-budget.lowestHeadroomMinor)} below the promised floor.`,
    "stale-certificate":
      shortfall &&
      `A run of ${formatCount(shortfall.quotes, "baseline quote")} earned ${money(shortfall.revenueMinor / shortfall.quotes)} each, ` +
        `against the certified ${money(lowerBoundMinor)}. The promise assumes that the baseline still earns that.`,
    "expired-certificate": atMs >= expiresAtMs && `The certificate behind the floor expired on ${expiry}.`,
    "baseline-changed":
      canonicalJson(facts.productBaseline) !== canonicalJson(terms.baseline) &&
      "The product's baseline is no longer the one that was certified. The deployment's baseline quotes still use the old one.",
    "feature-reclassified":
      stricter && `The running launch prices on ${stricter.name}, which has since been classed as ${stricter.class}.`,
    harm:
      lift?.verdict === "worse" &&
      `Customers offered learned prices bring ${money(-lift.liftMinor)} less each than the holdout ` +
        `(95% interval ${money(-lift.highMinor)} to ${money(-lift.lowMinor)}).`,
    "sample-ratio":
      hasRatioMismatch(treated, holdout, terms.holdoutShare) &&
      `${formatNumber(holdout)} of ${formatCount(treated + holdout, "customer")} are in the holdout, ` +
        `which is ${formatPercent(holdout / (treated + holdout))} where ${formatPercent(terms.holdoutShare)} was approved.`,
    "context-drift":
      shift &&
      `The share of customers whose ${shift.group} is ${formatPercent(shift.liveShare, 0)}, against ${formatPercent(shift.loggedShare, 0)} in the log.`,
    "low-budget": evidence.lowBudget && describeLowBudget(budget, recentForcedShare(evidence), money),
    "late-purchases": outage?.untilMs !== null &&
      isQuiet(arrivals, atMs) && {
        message: `No purchase has been reported across ${formatCount(arrivals.quotesSince, "quote")}, a far longer gap than any before.`,
        fromMs: arrivals.lastPurchaseAtMs,
      },
    "short-window":
      !outage &&
      lateness.isCommon &&
      `${formatPercent(lateness.late / lateness.purchases, 0)} of recent purchases were reported more than ${formatDuration(terms.windowMs)} after their quote. ` +
        `They count as revenue but do not train the model, which takes demand to be lower than it is.`,
    "expiring-certificate":
      atMs < expiresAtMs &&
      expiresAtMs - atMs <= EXPIRY_NOTICE_MS &&
      `The certificate behind the floor expires within ${formatDuration(EXPIRY_NOTICE_MS)}, on ${expiry}.`,
  };
  return CHECK_KINDS.flatMap((kind) => {
    const detail = details[kind];
    return !detail ? [] : [typeof detail === "string" ? { kind, message: detail } : { kind, ...detail }];
  });
}

function isStricter(now: ClassedFeature, approved: ClassedFeature): boolean {
  const rank = (feature: ClassedFeature) => FEATURE_CLASSES.indexOf(feature.class);
  return now.name === approved.name && isPersonal(now) && rank(now) > rank(approved);
}

function describeLowBudget(budget: Budget, forcedShare: number, money: (minor: number) => string): string {
  const [headroom, reserve] = [headroomMinor(budget), nextReserveMinor(budget)];
  const heldMinor = budget.floorMinor * budget.openAdmitted - budget.openSalesMinor;
  const cause =
    heldMinor > reserve / 2 && headroom > reserve
      ? ` This is lag, not loss: ${money(heldMinor)} is held for quotes that are still open.`
      : "";
  return (
    `The settled budget is ${money(headroom)} against a reserve of ${money(reserve)}, ` +
    `and ${formatPercent(forcedShare, 0)} of recent customers were forced to the baseline.${cause}`
  );
}
