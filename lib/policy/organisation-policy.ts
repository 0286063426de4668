import { z } from "zod";
import { formatNumber } from "@/lib/format";
import { customRuleSchema } from "./custom-rules";

/** `looser` is the direction in which a limit lets more through. */
interface Limit {
  label: string;
  unit: "share" | "days" | "count";
  looser: "higher" | "lower";
  standard: number;
  range: [number, number];
}

const limit = (label: string, unit: Limit["unit"], looser: Limit["looser"], standard: number, range: Limit["range"]) =>
  ({ label, unit, looser, standard, range }) satisfies Limit;

/** Every number in the policy. The schema, the defaults, the form and the test for loosening all come from here. */
export const LIMITS = {
  quorum: limit("Approvals needed", "count", "lower", 1, [1, 10]),
  requestLifeDays: limit("A request expires after", "days", "higher", 14, [1, 365]),
  maxWaiverDays: limit("Longest waiver", "days", "higher", 30, [1, 365]),
  maxCertificateAgeDays: limit("Oldest data behind a certificate", "days", "higher", 180, [1, 730]),
  minEffectiveRows: limit("Fewest effective baseline offers", "count", "lower", 50, [0, 1e9]),
  maxRelativeRadius: limit("Widest radius, as a share of the estimate", "share", "higher", 0.25, [0.001, 1]),
  minCorridorCoverage: limit("Least share of the ladder tried before", "share", "lower", 0.8, [0, 1]),
  minRowsPerRung: limit("Fewest randomized offers for each rung", "count", "lower", 15, [0, 1e9]),
  maxDelta: limit("Highest chance of breaking the floor (δ)", "share", "higher", 0.05, [0.0001, 0.5]),
  maxBeta: limit("Most slack (β)", "share", "higher", 0.15, [0.001, 0.9]),
  maxAllowanceDays: limit("Largest allowance, in baseline revenue", "days", "higher", 14, [1, 365]),
  maxExposureDays: limit("Largest allowance plus earlier shortfalls", "days", "higher", 21, [1, 730]),
  maxForcedShare: limit("Most quotes forced to the baseline", "share", "higher", 0.5, [0, 1]),
  maxBelowBaseline: limit("Furthest below the baseline", "share", "higher", 0.5, [0, 1]),
  maxAboveBaseline: limit("Furthest above the baseline", "share", "higher", 0.5, [0, 10]),
  maxRandomShare: limit("Most prices randomized", "share", "higher", 0.1, [0, 1]),
};
export type LimitName = keyof typeof LIMITS;
export const LIMIT_NAMES = Object.keys(LIMITS) as LimitName[];

function limitSchema({ unit, range: [lowest, highest] }: Limit) {
  const shown = (value: number) => (unit === "share" ? `${value * 100}%` : formatNumber(value));
  const message = `Expected ${unit === "share" ? "a share" : "a whole number"} from ${shown(lowest)} to ${shown(highest)}`;
  return (unit === "share" ? z.number(message) : z.int(message)).min(lowest, message).max(highest, message);
}

function byLimit<Value>(valueOf: (limit: Limit) => Value): Record<LimitName, Value> {
  return Object.fromEntries(LIMIT_NAMES.map((name) => [name, valueOf(LIMITS[name])])) as Record<LimitName, Value>;
}

export const organisationPolicySchema = z.strictObject({
  ...byLimit(limitSchema),
  rules: z
    .array(customRuleSchema)
    .max(30)
    .refine((rules) => new Set(rules.map((rule) => rule.name)).size === rules.length, "Two rules have the same name"),
});
export type OrganisationPolicy = z.infer<typeof organisationPolicySchema>;

export const DEFAULT_POLICY: OrganisationPolicy = { ...byLimit(({ standard }) => standard), rules: [] };
