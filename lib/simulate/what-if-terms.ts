import type { z } from "zod";
import { DAY_MS } from "@/lib/durations";
import { termsSchema } from "@/lib/engine/terms";

/** The terms that a what-if reads. Whole terms may be given. */
export const whatIfTermsSchema = termsSchema
  .pick({
    certificate: true,
    baseline: true,
    encoder: true,
    learner: true,
    ladder: true,
    beta: true,
    delta: true,
    allowanceMinor: true,
    windowMs: true,
    holdoutShare: true,
    randomShare: true,
    randomShareCap: true,
  })
  .strip();
export type WhatIfTerms = z.infer<typeof whatIfTermsSchema>;

export function quotesPerWindow({ windowMs }: Pick<WhatIfTerms, "windowMs">, offersPerDay: number): number {
  return (offersPerDay * windowMs) / DAY_MS;
}
