import type { z } from "zod";
import { levelName, type Feature } from "@/lib/engine/features";
import { MAX_PRICE_MINOR, minorPerMajor, toMinor } from "@/lib/engine/money";
import { columnKey } from "./column-names";
import { MAX_LEVELS } from "./limits";
import type { LoggingPolicy } from "./logging-policy";
import type { DeclaredBaseline } from "./policy-baseline";

/** A dotted path, and what is wrong there. */
type Problem = [string, string];

/** Thirds written as 0.333 still add up. */
const SUM_TOLERANCE = 0.005;

export function reportProblems(problems: Iterable<Problem>, context: z.RefinementCtx): void {
  if (context.issues.length > 0) return;
  for (const [path, message] of problems) context.addIssue({ code: "custom", path: path.split("."), message });
}

/** Contradictions between a policy's fields, each of which is valid alone. */
export function* policyProblems(policy: LoggingPolicy): Generator<Problem> {
  yield* pricingProblems(policy);
  yield* randomizationProblems(policy);
  yield* sharedColumns(policy);
}

/** The part that a product has in common with a policy. */
export function* pricingProblems(pricing: {
  currency: string;
  features: Feature[];
  baseline: DeclaredBaseline;
}): Generator<Problem> {
  const { currency, features, baseline } = pricing;
  const keys = features.map((feature) => columnKey(feature.name));
  const twice = keys.findIndex((key, index) => keys.indexOf(key) !== index);
  if (twice >= 0) yield [`features.${twice}.name`, `"${features[twice].name}" is listed twice`];

  const typeOf = (name: string) => features.find((feature) => feature.name === name)?.type;
  if (baseline.kind === "constant") yield* priceProblems("baseline.price", baseline.price, currency);
  if ("highest" in baseline) yield* priceProblems("baseline.highest", baseline.highest, currency);
  if (baseline.kind === "table") {
    const type = typeOf(baseline.feature);
    if (type !== "category" && type !== "boolean")
      yield ["baseline.feature", `"${baseline.feature}" must be listed as a category or boolean feature`];
    const levels = Object.keys(baseline.prices).map(levelName);
    if (levels.length === 0 || levels.length > MAX_LEVELS) yield ["baseline.prices", `List 1 to ${MAX_LEVELS} prices`];
    if (new Set(levels).size < levels.length) yield ["baseline.prices", "Two levels differ only in case or spaces"];
    if (levels.includes("")) yield ["baseline.prices", "A level cannot be blank"];
    if (type === "boolean" && levels.some((level) => level !== "true" && level !== "false"))
      yield ["baseline.prices", 'The levels of a boolean feature are "true" and "false"'];
    for (const price of Object.values(baseline.prices)) yield* priceProblems("baseline.prices", price, currency);
  }
  if (baseline.kind === "linear") {
    for (const name of Object.keys(baseline.slopes)) {
      if (typeOf(name) !== "number" && typeOf(name) !== "boolean")
        yield ["baseline.slopes", `"${name}" must be listed as a number or boolean feature`];
    }
  }
}

export function* priceProblems(path: string, major: number, currency: string): Generator<Problem> {
  const minor = major * minorPerMajor(currency);
  if (Math.abs(minor) > MAX_PRICE_MINOR) yield [path, `${major} is too large a price`];
  else if (Math.abs(minor - Math.round(minor)) > 1e-3) yield [path, `${major} has more decimals than ${currency} has`];
}

function* randomizationProblems({ randomization, currency }: LoggingPolicy): Generator<Problem> {
  if (randomization.kind === "uniform" && randomization.high <= Math.max(0, randomization.low))
    yield ["randomization.high", "The highest draw must be above the lowest, and above 0"];
  if (randomization.kind !== "arms") return;
  const { arms } = randomization;
  for (const arm of arms) yield* priceProblems("randomization.arms", arm.price, currency);
  if (new Set(arms.map((arm) => toMinor(arm.price, currency))).size < arms.length)
    yield ["randomization.arms", "Two arms have the same price"];
  const total = arms.reduce((sum, arm) => sum + arm.probability, 0);
  if (Math.abs(total - 1) > SUM_TOLERANCE)
    yield ["randomization.arms", `The probabilities add up to ${Number(total.toFixed(4))}, not 1`];
}

/** An outcome read as a propensity, or a price as a feature, would give a plausible and wrong certificate. */
function* sharedColumns(policy: LoggingPolicy): Generator<Problem> {
  const { randomization, baseline } = policy;
  const strata = ("strata" in randomization && randomization.strata) || [];
  const uses: [string, string, string | undefined][] = [
    ["priceColumn", "the price", policy.priceColumn],
    ["outcomeColumn", "the outcome", policy.outcomeColumn],
    ["customerColumn", "the customer", policy.customerColumn],
    ["randomization.column", "the propensity", "column" in randomization ? randomization.column : undefined],
    ["randomization.flagColumn", "the flag", "flagColumn" in randomization ? randomization.flagColumn : undefined],
  ];
  const taken = new Map<string, string>();
  function* clash(path: string, use: string, name: string): Generator<Problem> {
    const other = taken.get(columnKey(name));
    if (other) yield [path, `The column "${name}" cannot be both ${other} and ${use}`];
  }
  for (const [path, use, name] of uses) {
    if (name === undefined) continue;
    yield* clash(path, use, name);
    taken.set(columnKey(name), use);
  }
  for (const [index, { name }] of policy.features.entries()) yield* clash(`features.${index}.name`, "a feature", name);
  for (const name of strata) {
    yield* clash("randomization.strata", "a stratum", name);
    if (policy.features.some((feature) => feature.name === name && feature.type === "number"))
      yield ["randomization.strata", `"${name}" is a number feature. To use it as a stratum, make it a category`];
  }
  if (policy.timeColumn) yield* clash("timeColumn", "the time", policy.timeColumn);
  const isOwnPrice = "column" in baseline && randomization.kind === "none" && baseline.column === policy.priceColumn;
  if ("column" in baseline && !isOwnPrice) yield* clash("baseline.column", "the baseline price", baseline.column);
}
