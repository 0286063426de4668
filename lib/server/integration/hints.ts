import { encodeFeatures, type FeatureEncoder } from "@/lib/engine/encoder";
import { featureValue, isPersonal, levelName } from "@/lib/engine/features";
import { isInForce, type NoticeRule } from "@/lib/engine/restrictions";
import type { Terms } from "@/lib/engine/terms";
import { formatCount, formatNumber } from "@/lib/format";
import type { Subject } from "@/lib/ledger/subject";

export interface Hint {
  tone: "bad" | "warn";
  title: string;
  advice: string;
}

export interface RecentQuote {
  closesAtMs: number;
  outcome: string | null;
  subject: Subject | null;
}

/** Fewer quotes than this can all be unusual by chance. */
const ENOUGH = 20;
const EXPECTED = { number: "a number", boolean: "true or false", category: "text" };

/** Mistakes in requests that were accepted, and so gave checkout no error. They name features, never their values. */
export function integrationHints(terms: Terms, rules: NoticeRule[], quotes: RecentQuote[], atMs: number): Hint[] {
  const subjects = quotes.flatMap(({ subject }) => subject ?? []);
  const hints = terms.encoder.features.flatMap((feature) => featureHints(feature, subjects));

  const closed = quotes.filter(({ closesAtMs }) => closesAtMs <= atMs).length;
  if (closed >= ENOUGH && !quotes.some(({ outcome }) => outcome === "bought")) {
    const late = quotes.some(({ outcome }) => outcome === "late");
    hints.push({
      tone: "warn",
      title: `${formatCount(closed, "recent quote")} closed, and no purchase was reported in time`,
      advice: late
        ? "Purchases are arriving after their window, so they never train the learner. Report them sooner, or relaunch with a longer window."
        : "Silence counts as a refusal, which drains the budget. Check that checkout posts each purchase to /api/v1/outcomes.",
    });
  }
  if (subjects.length >= ENOUGH && new Set(subjects.map(({ customerId }) => customerId)).size === 1) {
    hints.push({
      tone: "warn",
      title: "Every recent quote has the same customerId",
      advice:
        "Everyone is being treated as one person. Send an id that is stable for each customer and differs between them.",
    });
  }
  const placeMatters = rules.some(
    (rule) =>
      isInForce(rule, atMs) &&
      !rule.jurisdictions.includes("*") &&
      (rule.forceBaseline || terms.features.some(isPersonal)),
  );
  const unplaced = subjects.filter(({ jurisdiction }) => jurisdiction === null).length;
  if (placeMatters && unplaced > 0) {
    hints.push({
      tone: "warn",
      title: `jurisdiction is missing ${among(unplaced, subjects)}`,
      advice:
        "Notice rules are in force for particular places, and cannot apply to these. Send a code such as DE or US-NY.",
    });
  }
  return hints;
}

const among = (count: number, subjects: Subject[]) =>
  `in ${formatNumber(count)} of the last ${formatCount(subjects.length, "quote")}`;

function featureHints(feature: FeatureEncoder, subjects: Subject[]): Hint[] {
  const { name } = feature;
  const values = subjects.map(({ features }) => featureValue(features, name));
  const sent = values.filter((value) => value !== null);
  const missing = values.length - sent.length;
  const mistyped = sent.filter(
    (value) => !encodeFeatures({ version: 1, features: [feature] }, { [name]: value }),
  ).length;
  const unusable = "That makes the context unusable, so those customers get the baseline price.";
  const hints: Hint[] = [];
  if (missing > 0 && (!feature.blanks || (sent.length === 0 && missing >= ENOUGH))) {
    hints.push({
      tone: feature.blanks ? "warn" : "bad",
      title: `features.${name} is missing ${among(missing, subjects)}`,
      advice: `${feature.blanks ? "Everyone is priced as if it were blank." : unusable} Send it under exactly this name.`,
    });
  }
  if (mistyped > 0) {
    const title = `features.${name} is not ${EXPECTED[feature.type]} ${among(mistyped, subjects)}`;
    hints.push({ tone: "bad", title, advice: unusable });
  }
  const strange = sent.filter((value) => isUnlikeLog(feature, value)).length;
  if (sent.length >= ENOUGH && strange > sent.length / 2) {
    hints.push({
      tone: "warn",
      title: `features.${name} is unlike anything in the log ${among(strange, subjects)}`,
      advice: `The learner cannot tell such values apart. Check the ${feature.type === "number" ? "units" : "spelling"}.`,
    });
  }
  return hints;
}

function isUnlikeLog(feature: FeatureEncoder, value: string | number | boolean): boolean {
  if (feature.type === "category") return feature.levels.length > 0 && !feature.levels.includes(levelName(value));
  const number = Math.fround(Number(value));
  return feature.type === "number" && (number < Math.fround(feature.low) || number > Math.fround(feature.high));
}
