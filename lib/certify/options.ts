import { z } from "zod";

/** How far the odds of the baseline price may be from the fitted ones, unless the request says otherwise. */
export const FITTED_GAMMA = 1.25;
/** A fitted propensity is never exact, so it cannot be taken at its word. */
export const LEAST_FITTED_GAMMA = 1.1;

export const certifyOptionsSchema = z.strictObject({
  /** R̲0 is one-sided at level 1 − δ/2. The safety gate spends the other half. */
  delta: z.number().min(0.0001).max(0.5).default(0.05),
  /** Γ, for a propensity column or unknown propensities. */
  gamma: z.number().min(1).max(10).multipleOf(0.01).optional(),
  /** Weights above this are clipped. By default one row may stand for a twentieth of the log. */
  weightCap: z.number().min(1).max(1_000_000).optional(),
});
export type CertifyOptions = z.output<typeof certifyOptionsSchema>;
export type CertifyOptionsInput = z.input<typeof certifyOptionsSchema>;
