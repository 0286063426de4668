import { z } from "zod";
import { priceMinorSchema } from "./money";

/** A country ("DE") or one of its subdivisions ("US-NY"), as in ISO 3166. */
export const jurisdictionSchema = z
  .string()
  .toUpperCase()
  .regex(/^[A-Z]{2}(-[A-Z0-9]{1,3})?$/, "Expected an ISO 3166 code, such as DE or US-NY");

export const noticeRuleSchema = z.strictObject({
  id: z.string(),
  /** A country covers its subdivisions. "*" covers every caller, including one who names no jurisdiction. */
  jurisdictions: z
    .array(z.union([z.literal("*"), jurisdictionSchema]))
    .min(1)
    .max(300),
  fromMs: z.int(),
  untilMs: z.int().nullable(),
  notice: z.string().max(500),
  forceBaseline: z.boolean(),
});
export type NoticeRule = z.infer<typeof noticeRuleSchema>;

/** For its period, every price is the baseline capped at `priceMinor`, or is pinned to it. */
export const freezeSchema = z.strictObject({
  id: z.string(),
  kind: z.enum(["cap", "pin"]),
  priceMinor: priceMinorSchema,
  fromMs: z.int(),
  untilMs: z.int().nullable(),
});
export type Freeze = z.infer<typeof freezeSchema>;

/** The limits from outside a revision that bear on its prices. */
export interface Restrictions {
  rules: NoticeRule[];
  freezes: Freeze[];
}

export function isInForce(period: { fromMs: number; untilMs: number | null }, atMs: number): boolean {
  return period.fromMs <= atMs && (period.untilMs === null || atMs < period.untilMs);
}

/** The rules that cover a caller now, the most specific first. */
export function rulesFor(rules: NoticeRule[], jurisdiction: string | null, atMs: number): NoticeRule[] {
  const names = jurisdiction === null ? ["*"] : [jurisdiction, jurisdiction.slice(0, 2), "*"];
  const found: NoticeRule[] = [];
  for (const name of names) {
    for (const rule of rules) if (isInForce(rule, atMs) && rule.jurisdictions.includes(name)) found.push(rule);
  }
  return found;
}

export const forcesBaseline = (rules: NoticeRule[]) => rules.some((rule) => rule.forceBaseline);
export const noticeOf = (rules: NoticeRule[]) => rules.find((rule) => rule.notice !== "")?.notice ?? null;

/** What the freezes in force add up to. Where they overlap, the lowest price wins. */
export function freezeAt(freezes: Freeze[], atMs: number): { pinned: boolean; priceMinor: number } | null {
  let combined = null;
  for (const freeze of freezes) {
    if (!isInForce(freeze, atMs)) continue;
    combined ??= { pinned: false, priceMinor: freeze.priceMinor };
    combined.pinned ||= freeze.kind === "pin";
    combined.priceMinor = Math.min(combined.priceMinor, freeze.priceMinor);
  }
  return combined;
}
