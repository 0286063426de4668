import { highestBaselineMinor } from "@/lib/engine/baseline";
import { toMajor } from "@/lib/engine/money";
import { formatNumber } from "@/lib/format";
import { hashOf } from "@/lib/ledger/canonical";
import { evaluateRule, type CustomRule, type RuleFacts } from "../custom-rules";
import { dailyRevenueMinor } from "../exposure";
import type { Gate, GateFacts } from "./gate";

export function ruleFacts({ terms, evidence }: Pick<GateFacts, "terms" | "evidence">): RuleFacts {
  const major = (minor: number) => toMajor(minor, terms.currency);
  return {
    product: terms.productKey,
    currency: terms.currency,
    learner: terms.learner.kind,
    features: terms.features.map(({ justification, ...feature }) => feature),
    beta: terms.beta,
    delta: terms.delta,
    allowance: major(terms.allowanceMinor),
    allowanceDays: terms.allowanceMinor / dailyRevenueMinor(terms, evidence.offersPerDay),
    lowestPrice: major(terms.ladder.lowestMinor),
    highestPrice: major(terms.ladder.highestMinor),
    step: major(terms.ladder.stepMinor),
    lowestBaseline: major(evidence.lowestBaselineMinor),
    highestBaseline: major(highestBaselineMinor(terms.baseline)),
    lowerBound: major(terms.certificate.lowerBoundMinor),
    relativeRadius: evidence.radiusMinor / evidence.estimateMinor,
    holdoutShare: terms.holdoutShare,
    randomShareCap: terms.randomShareCap,
    ramp: terms.ramp,
  };
}

export function customGate(rule: CustomRule): Gate {
  return {
    id: `rule:${rule.name}`,
    title: rule.name,
    check(facts) {
      const values = ruleFacts(facts);
      const { holds, error } = evaluateRule(rule, values);
      const words = new Set(rule.expression.match(/\w+/g));
      const read = Object.entries(values).filter(([name]) => words.has(name));
      const shown = read.map(([name, value]) =>
        name === "features"
          ? `features = ${values.features.map((feature) => `${feature.name} (${feature.class})`).join(", ") || "none"}`
          : `${name} = ${typeof value === "number" ? formatNumber(value, 4) : JSON.stringify(value)}`,
      );
      return {
        passes: holds,
        measured: error ? `Could not be checked: ${error}` : shown.join("; ") || String(holds),
        limit: rule.expression,
        remedy: rule.remedy,
        basis: hashOf([rule.expression, read]),
      };
    },
  };
}
