import { z } from "zod";
import { parseInput } from "@/lib/parse-input";
import type { WhatIf } from "@/lib/simulate/what-if";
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
  return simulate(input);
}
export type LaunchPreview = Awaited<ReturnType<typeof previewLaunch>>;
