import { z } from "zod";
import type { LogTable } from "./log-table";

const rejectionCauseSchema = z.object({ cause: z.string(), rows: z.int(), firstRow: z.int() });
export type RejectionCause = z.infer<typeof rejectionCauseSchema>;

/** What screens say of a log without loading it. It holds nothing of any one customer. */
export const logSummarySchema = z.object({
  format: z.string(),
  header: z.array(z.string()),
  sales: z.int(),
  revenueMinor: z.number(),
  baselineRows: z.int(),
  firstOffers: z.int(),
  lowestPriceMinor: z.number(),
  highestPriceMinor: z.number(),
  rejectionCauses: z.array(rejectionCauseSchema),
});
export type LogSummary = z.infer<typeof logSummarySchema>;

export function countOffers({ count, priceMinor, baselineMinor, bought, first }: LogTable) {
  let [sales, revenueMinor, baselineRows, firstOffers] = [0, 0, 0, 0];
  let [lowestPriceMinor, highestPriceMinor] = [priceMinor[0] ?? 0, priceMinor[0] ?? 0];
  for (let row = 0; row < count; row++) {
    sales += bought[row];
    revenueMinor += bought[row] * Math.max(0, priceMinor[row]);
    firstOffers += first ? first[row] : 1;
    lowestPriceMinor = Math.min(lowestPriceMinor, priceMinor[row]);
    highestPriceMinor = Math.max(highestPriceMinor, priceMinor[row]);
    if (priceMinor[row] === baselineMinor[row]) baselineRows++;
  }
  return { sales, revenueMinor, baselineRows, firstOffers, lowestPriceMinor, highestPriceMinor };
}
