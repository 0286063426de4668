import { formatNumber } from "@/lib/format";
import { LIMIT_NAMES, LIMITS, type LimitName, type OrganisationPolicy } from "./organisation-policy";
import { counted, percent } from "./wording";

export interface PolicyChange {
  label: string;
  before: string | null;
  after: string | null;
  /** A change that loosens takes a second person. */
  loosens: boolean;
}

export function formatLimit(name: LimitName, value: number): string {
  const { unit } = LIMITS[name];
  return unit === "share" ? percent(value) : unit === "days" ? counted(value, "day") : formatNumber(value);
}

/** Nobody can tell in general whether one expression is stricter than another, so any edit to one counts as loosening. */
export function policyChanges(before: OrganisationPolicy, after: OrganisationPolicy): PolicyChange[] {
  const changes: PolicyChange[] = LIMIT_NAMES.filter((name) => before[name] !== after[name]).map((name) => ({
    label: LIMITS[name].label,
    before: formatLimit(name, before[name]),
    after: formatLimit(name, after[name]),
    loosens: after[name] > before[name] === (LIMITS[name].looser === "higher"),
  }));
  for (const name of new Set([...before.rules, ...after.rules].map((rule) => rule.name))) {
    const [old, next] = [before, after].map((policy) => policy.rules.find((rule) => rule.name === name));
    if (old?.expression !== next?.expression) {
      const [from, to] = [old?.expression ?? null, next?.expression ?? null];
      changes.push({ label: `Rule “${name}”`, before: from, after: to, loosens: from !== null });
    }
    if (old && next && old.remedy !== next.remedy) {
      changes.push({ label: `Remedy for “${name}”`, before: old.remedy, after: next.remedy, loosens: false });
    }
  }
  return changes;
}
