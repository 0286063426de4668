import { fromZonedTime } from "date-fns-tz";
import { z } from "zod";
import { dayRange, daySchema, timeZoneSchema } from "@/lib/day-range";
import { MINUTE_MS } from "@/lib/durations";
import { MAX_PRICE_MINOR } from "@/lib/engine/money";
import { REASONS } from "@/lib/engine/reasons";
import { Refusal } from "@/lib/refusal";
import { sql } from "../db/client";
import { findDeployment, listDeployedProducts, type DeployedProduct } from "./streams";

export const periodSchema = z.object({
  from: daySchema.optional().describe("The first day"),
  until: daySchema.optional().describe("The last day, which is included"),
  timeZone: timeZoneSchema.default("UTC").describe("The IANA zone that the days are in"),
});

export const scopeSchema = periodSchema.extend({ product: z.string().max(200).optional().describe("A product's key") });
export type Scope = z.infer<typeof scopeSchema>;

const majorUnits = z.coerce
  .number("Give a price such as 54.99")
  .min(0)
  .max(MAX_PRICE_MINOR / 10_000);

export const quoteFiltersSchema = scopeSchema.extend({
  untilTime: z.iso
    .time({ precision: -1, error: "Give a time as HH:MM" })
    .optional()
    .describe("The last minute of the last day, as HH:MM"),
  reason: z.enum(REASONS).optional(),
  lowest: majorUnits.optional().describe("The lowest price, in major units"),
  highest: majorUnits.optional().describe("The highest price, in major units"),
  only: z.enum(["bought", "paid-above-baseline", "refunded", "voided"]).optional(),
});
export type QuoteFilters = z.infer<typeof quoteFiltersSchema>;

/** The part of a deployment's stream that holds a period's quotes: `low` ≤ seq < `high`. */
export interface StreamRange extends DeployedProduct {
  low: number;
  high: number;
}

export function periodOf({ untilTime, ...days }: Scope & { untilTime?: string }) {
  const period = dayRange(days, days.timeZone);
  if (untilTime === undefined) return period;
  if (days.until === undefined) throw new Refusal("invalid", "Give the last day that this time is on", "until");
  return { ...period, untilMs: fromZonedTime(`${days.until}T${untilTime}`, days.timeZone).getTime() + MINUTE_MS };
}

export async function rangesFor(scope: Scope & { untilTime?: string }): Promise<StreamRange[]> {
  const products = scope.product === undefined ? await listDeployedProducts() : [await findDeployment(scope.product)];
  return rangesBetween(products, periodOf(scope));
}

export async function rangesBetween(
  products: DeployedProduct[],
  { fromMs, untilMs }: { fromMs?: number; untilMs?: number },
): Promise<StreamRange[]> {
  const bounds = await sql<{ low: number; high: number }>(
    `SELECT CASE WHEN $2::bigint IS NULL THEN 0 ELSE quote_seq_at(id, $2) END AS low,
       CASE WHEN $3::bigint IS NULL THEN size ELSE quote_seq_at(id, $3) END AS high
     FROM unnest($1::int[]) WITH ORDINALITY AS wanted(id, place) JOIN streams USING (id) ORDER BY place`,
    [products.map((product) => product.streamId), fromMs, untilMs],
  );
  return products.map((product, place) => ({ ...product, ...bounds[place] }));
}
