import { z } from "zod";
import { parseInput } from "@/lib/parse-input";
import { ADVISED_FORCED_SHARE, type WhatIf } from "@/lib/simulate/what-if";
import { whatIfTermsSchema } from "@/lib/simulate/what-if-terms";
import { authorize, type Actor } from "../accounts/actor";
import { runTask } from "../workers/run-task";
import { warmStartOn } from "./compute-warm-start";
import { loadLoggedOffers } from "./load-logged-offers";

export const whatIfInputSchema = z.object({
  logId: z.string().max(100),
  terms: whatIfTermsSchema,
  offersPerDay: z.number().positive().max(1e10),
  forcedShareLimit: z.number().min(0).max(1).optional(),
});
type Input = z.input<typeof whatIfInputSchema>;

async function simulate(raw: Input) {
  const { logId, ...input } = parseInput(whatIfInputSchema, raw);
  const log = await loadLoggedOffers(logId, input.terms.encoder);
  const { model, summary } = await warmStartOn(log, input.terms);
  return { summary, whatIf: await runTask("simulateLaunch", { ...input, offers: log.offers, model }) };
}

/** The same log and terms always give the same result. Call it outside a transaction. */
export async function runWhatIf(input: Input): Promise<WhatIf> {
  return (await simulate(input)).whatIf;
}

/** For terms that someone is still choosing. Nothing is stored. */
export function previewLaunch(actor: Actor, input: Input) {
  authorize(actor, "studies.run");
  // A policy may tolerate far more forced quotes than is wise, and this is where the advice is given.
  return simulate({ ...input, forcedShareLimit: Math.min(input.forcedShareLimit ?? 1, ADVISED_FORCED_SHARE) });
}
export type LaunchPreview = Awaited<ReturnType<typeof previewLaunch>>;
