import { rungCount } from "@/lib/engine/ladder";
import type { Learner } from "@/lib/engine/learners/contract";
import { formatCount, formatDuration, formatMoney } from "@/lib/format";
import { describeBaseline } from "@/lib/logs/describe-policy";
import type { DraftTerms } from "./draft-terms";
import { percent, rampStepName } from "./wording";

export function learnerName(learner: Learner): string {
  if (learner.kind === "classic") return `Classic VAPE, ${learner.preset} constants`;
  return learner.kind === "pooled" ? "Pooled" : "None: collects data only";
}

/** A revision's terms in words, by label. */
export function describeTerms(terms: DraftTerms): Record<string, string> {
  const money = (minor: number) => formatMoney(minor, terms.currency);
  const { ladder, certificate, features } = terms;
  const reasons = features
    .filter((one) => one.class === "proxy")
    .map((one) => `${one.name}: ${one.justification || "none"}`);
  return {
    Certificate: `${money(certificate.lowerBoundMinor)} an offer (${certificate.hash.slice(0, 8)})`,
    Baseline: describeBaseline(terms.baseline, terms.currency),
    Learner: learnerName(terms.learner),
    Features: features.map((feature) => `${feature.name} (${feature.class})`).join(", ") || "None",
    "Reasons for proxies": reasons.join("; "),
    Corridor: `${money(ladder.lowestMinor)} to ${money(ladder.highestMinor)}`,
    "Step ε": `${money(ladder.stepMinor)}, making ${formatCount(rungCount(ladder), "price")}`,
    "Slack β": percent(terms.beta),
    Allowance: money(terms.allowanceMinor),
    Confidence: percent(1 - terms.delta),
    Ramp: terms.ramp.map(rampStepName).join(" → "),
    Holdout: `${percent(terms.holdoutShare)} of customers`,
    "Random prices": `${percent(terms.randomShare)} standing, capped at ${percent(terms.randomShareCap)}`,
    "A price holds for": formatDuration(terms.windowMs),
    "Lift is measured over": formatDuration(terms.liftPeriodMs),
    Policy: `Version ${terms.policyVersion}`,
  };
}

export interface TermChange {
  label: string;
  before: string;
  after: string;
}

export function diffTerms(before: DraftTerms, after: DraftTerms): TermChange[] {
  const [old, next] = [describeTerms(before), describeTerms(after)];
  // A long table is described by its first levels, which may not be the ones that changed.
  if (old.Baseline === next.Baseline)
    [old.Baseline, next.Baseline] = [levelsOnlyIn(before, after), levelsOnlyIn(after, before)];
  return Object.keys(next)
    .filter((label) => old[label] !== next[label])
    .map((label) => ({ label, before: old[label] || "None", after: next[label] || "None" }));
}

function levelsOnlyIn({ baseline, currency }: DraftTerms, { baseline: other }: DraftTerms): string {
  if (baseline.kind !== "table" || other.kind !== "table") return "";
  const others = new Map(other.prices.map(({ level, priceMinor }) => [level, priceMinor]));
  const prices = baseline.prices.filter(({ level, priceMinor }) => others.get(level) !== priceMinor);
  return prices.length === 0 ? "" : describeBaseline({ ...baseline, prices }, currency);
}
