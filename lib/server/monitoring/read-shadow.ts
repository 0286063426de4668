import type { QuoteEvent } from "@/lib/engine/events";
import { sql } from "../db/client";
import type { DeploymentState } from "../deployments/queries";

const RECENT_EVENTS = 1_000;

/** What the learner would have charged on the latest quotes, while the deployment is in shadow. */
export async function readShadow({ streamId, counters, stage }: DeploymentState) {
  if (stage !== "shadow") return null;
  const rows = await sql<{ body: string }>(
    "SELECT body FROM events WHERE stream_id = $1 AND seq >= $2 AND seq < $3 AND type = 'quote'",
    [streamId, Math.max(counters.startedSeq, counters.events - RECENT_EVENTS), counters.events],
  );
  const sums = { quotes: 0, priceMinor: 0, baselineMinor: 0, above: 0, below: 0 };
  for (const { body } of rows) {
    const { shadowMinor, baselineMinor }: QuoteEvent = JSON.parse(body);
    if (shadowMinor === null) continue;
    sums.quotes++;
    sums.priceMinor += shadowMinor;
    sums.baselineMinor += baselineMinor;
    sums.above += Number(shadowMinor > baselineMinor);
    sums.below += Number(shadowMinor < baselineMinor);
  }
  return sums.quotes > 0 ? sums : null;
}
