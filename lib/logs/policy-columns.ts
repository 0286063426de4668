import { Refusal } from "@/lib/refusal";
import { columnKey } from "./column-names";
import type { LogLayout, OfferColumnName } from "./log-table";
import { policyStrata, type LoggingPolicy } from "./logging-policy";

/** The file's column for each fact, where the policy names one. */
export function policyColumns({
  priceColumn,
  outcomeColumn,
  customerColumn,
  timeColumn,
  baseline,
  randomization,
}: LoggingPolicy) {
  return {
    price: priceColumn,
    outcome: outcomeColumn,
    customer: customerColumn,
    time: timeColumn,
    baseline: baseline.kind === "column" ? baseline.column : undefined,
    propensity: randomization.kind === "column" ? randomization.column : undefined,
    flag: randomization.kind === "uniform" ? randomization.flagColumn : undefined,
  };
}

export function policyLayout(policy: LoggingPolicy): LogLayout {
  const { propensity, flag, customer } = policyColumns(policy);
  const offers: OfferColumnName[] = ["priceMinor", "baselineMinor", "bought"];
  if (propensity) offers.push("propensity");
  if (flag) offers.push("drawn");
  if (customer) offers.push("first");
  const features = policy.features.map(({ name, type }) => ({ name, type }));
  const extraStrata = [...new Set(policyStrata(policy))].filter(
    (name) => !features.some((known) => known.name === name),
  );
  return { offers, features, extraStrata };
}

export function wantedColumns(policy: LoggingPolicy): string[] {
  const { features, extraStrata } = policyLayout(policy);
  const facts = Object.values(policyColumns(policy)).filter((name) => name !== undefined);
  return [...facts, ...features.map((feature) => feature.name), ...extraStrata];
}

/** Where a column is in the header, or −1. An exact spelling settles a choice between near ones. */
export function findColumn(header: string[], name: string): number {
  const near = [...header.keys()].filter((place) => columnKey(header[place]) === columnKey(name));
  const matches = near.length > 1 ? near.filter((place) => header[place] === name) : near;
  if (near.length > 1 && matches.length !== 1)
    throw new Refusal("invalid", `The file has ${near.length} columns called "${name}". Rename all but one`);
  return matches[0] ?? -1;
}

export function requireColumns(header: string[], wanted: string[], outcomeColumn?: string): void {
  const missing = wanted.filter((name) => findColumn(header, name) < 0);
  if (missing.length === 0) return;
  const listed = (names: string[]) =>
    names
      .slice(0, 30)
      .map((name) => `"${name.slice(0, 60)}"`)
      .join(", ");
  const advice = missing.length === 1 && missing[0] === outcomeColumn ? `. ${NEEDS_REFUSALS}` : "";
  throw new Refusal("invalid", `The file has no column ${listed(missing)}. Its columns are ${listed(header)}${advice}`);
}

export const NEEDS_REFUSALS =
  "A list of orders cannot be certified: revenue per offer also needs the offers that were turned down. Export every price shown, bought or not";
