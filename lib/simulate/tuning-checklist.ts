import { encodedWidth } from "@/lib/engine/encoder";
import { rungCount } from "@/lib/engine/ladder";
import type { WarmStartSummary } from "@/lib/engine/learners/warm-start";
import { formatCount, formatMoney, formatNumber, formatPercent } from "@/lib/format";
import type { WhatIf } from "./what-if";
import type { WhatIfTerms } from "./what-if-terms";

/** A value that the approver can take with one click. */
export type Suggestion = { beta?: number; stepMinor?: number; allowanceMinor?: number };

export interface ChecklistItem {
  title: string;
  passed: boolean;
  finding: string;
  advice: string;
  suggestion?: Suggestion;
}

interface Grounds {
  terms: WhatIfTerms;
  currency: string;
  estimateMinor: number;
  summary: WarmStartSummary;
  whatIf: WhatIf;
}

const DRAWS_PER_COLUMN = 50;
const WORST_CONDITION = 100;
const LEAST_RUNGS = 10;
const USUAL_RUNGS = 40;

/** The tuning workflow of the paper's sections 6 and 7, in its order. It advises; only the policy's gates refuse. */
export function tuningChecklist(grounds: Grounds): ChecklistItem[] {
  return [overlap(grounds), conditioning(grounds), binSupport(grounds), gridStep(grounds), slack(grounds)];
}

function overlap({ summary: { randomRows, rows, width } }: Grounds): ChecklistItem {
  const wanted = Math.max(200, DRAWS_PER_COLUMN * width);
  const share = formatPercent(Math.min(1, wanted / Math.max(1, rows)));
  return {
    title: "Overlap",
    passed: randomRows >= wanted,
    finding: `${formatCount(randomRows, "randomized row")}, which is ${formatPercent(randomRows / Math.max(1, rows))} of those that train.`,
    advice: `Aim for ${formatNumber(wanted)} or more: a ρ of ${share} at this size. With fewer, the learner draws more prices live.`,
  };
}

function conditioning({ summary }: Grounds): ChecklistItem {
  const { conditionNumber, logDeterminant, uncoveredShare, randomRows } = summary;
  return {
    title: "Conditioning of V₀",
    passed: randomRows > 0 && conditionNumber <= WORST_CONDITION && uncoveredShare <= 0.05,
    finding:
      `Condition number ${formatNumber(conditionNumber, 1)}, ln det ${formatNumber(logDeterminant, 1)}. ` +
      `${formatPercent(uncoveredShare)} of past customers would get a random price at first.`,
    advice: `Keep it under ${WORST_CONDITION}, by leaving out rare categories and features that repeat each other.`,
  };
}

function binSupport({ summary: { thinBins, relevantBins, bins }, terms }: Grounds): ChecklistItem {
  const isPooled = terms.learner.kind === "pooled";
  const isEmpty = bins.length === 0;
  return {
    title: "Bin support",
    passed: !isEmpty && (isPooled ? bins.some((bin) => bin.rows > 0) : thinBins <= relevantBins / 2),
    finding: isEmpty
      ? "Every bin is empty, since no row was randomized."
      : `${thinBins} of the ${formatCount(relevantBins, "bin")} still in the running ${thinBins === 1 ? "is" : "are"} thin.`,
    advice: isPooled
      ? "The pooled learner shares rows between bins, so thin ones cost it little."
      : "The classic learner estimates each bin alone. Widen the step or narrow the corridor until at most half are thin.",
  };
}

function gridStep({ terms, currency, summary, whatIf: { quotes } }: Grounds): ChecklistItem {
  const { ladder, learner } = terms;
  const rungs = rungCount(ladder);
  const supported = learner.kind === "pooled" ? USUAL_RUNGS : Math.min(USUAL_RUNGS, summary.randomRows / 30);
  const stepMinor = roundStep((ladder.highestMinor - ladder.lowestMinor) / Math.max(LEAST_RUNGS, supported));
  const formulaMinor = ladder.highestMinor * Math.cbrt((encodedWidth(terms.encoder) * Math.log(quotes)) ** 2 / quotes);
  const passed =
    ladder.stepMinor <= 2.5 * stepMinor && (learner.kind === "pooled" || ladder.stepMinor >= stepMinor / 2.5);
  return {
    title: "Step ε",
    passed,
    finding: `${formatMoney(ladder.stepMinor, currency)} gives ${formatCount(rungs, "rung")}.`,
    advice:
      `${formatMoney(stepMinor, currency)} suits this corridor and log. The paper’s formula, read as a share of the ceiling ` +
      `over 30 days of traffic, gives ${formatMoney(Math.round(formulaMinor), currency)}.`,
    suggestion: stepMinor === ladder.stepMinor ? undefined : { stepMinor },
  };
}

/** The largest of 1, 2, 5, 10, … that is not above the value. */
function roundStep(valueMinor: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, valueMinor)));
  return power * ([5, 2].find((multiple) => multiple * power <= valueMinor) ?? 1);
}

function slack({ terms, estimateMinor, whatIf }: Grounds): ChecklistItem {
  const radiusShare = 1 - terms.certificate.lowerBoundMinor / estimateMinor;
  const beta = whatIf.remedy?.beta ?? undefined;
  const remedy = beta
    ? `${formatPercent(beta)} would let the learner work at this allowance.`
    : "No β makes up for so small an allowance.";
  return {
    title: "Slack β",
    passed: whatIf.remedy === null,
    finding:
      `The certificate already gives up ${formatPercent(radiusShare)} of the estimate, and β another ${formatPercent(terms.beta)}. ` +
      `${formatPercent(whatIf.forcedShare)} of quotes would be forced.`,
    advice: whatIf.remedy
      ? remedy
      : `${formatPercent(terms.beta)} is enough. Raise it only if you doubt the propensities or expect customers to change.`,
    suggestion: beta ? { beta } : undefined,
  };
}
