import { LRUCache } from "lru-cache";
import type { Ladder } from "@/lib/engine/ladder";
import type { Learner } from "@/lib/engine/learners/contract";
import { hashOf } from "@/lib/ledger/canonical";
import { readDeployment } from "../deployments/queries";
import { singleton } from "../singleton";
import { runTask } from "../workers/run-task";
import { loadLoggedOffers, type EncodedLog } from "./load-logged-offers";
import { readLiveQuotes } from "./read-live-quotes";
import type { tasks } from "./tasks";

type WarmStart = ReturnType<typeof tasks.warmStart>;

/** A revision's encoder and first model, with V₀, θ̂₀ and the bin counts. Call it outside a transaction. */
export async function computeWarmStart(input: {
  logId: string;
  featureNames: string[];
  learner: Learner;
  ladder: Ladder;
}) {
  const log = await loadLoggedOffers(input.logId, input.featureNames);
  return { encoder: log.encoder, ...(await warmStartOn(log, input)) };
}

/**
 * A relaunch also starts from what the product's earlier revisions saw. The result is remembered, because an approver
 * tries many values of β and the allowance on one ladder.
 */
export async function warmStartOn(
  log: EncodedLog,
  { learner, ladder }: { learner: Learner; ladder: Ladder },
): Promise<WarmStart> {
  const earlier = await readDeployment({ productId: log.productId });
  const trainedThrough = earlier?.model.trainedThrough ?? -1;
  const through = trainedThrough < 0 ? (earlier?.counters.settledThrough ?? -1) : trainedThrough;
  const cache = singleton("warm-starts", () => new LRUCache<string, WarmStart>({ max: 20 }));
  const key = hashOf([log.key, learner, ladder, through, earlier?.counters.modelSeq ?? -1]);
  const known = cache.get(key);
  if (known) return known;

  const quotes = earlier
    ? await readLiveQuotes(earlier.streamId, through, log.liveSinceMs)
    : { pages: [], count: 0, ladders: [] };
  const warmStart = await runTask("warmStart", {
    terms: { learner, ladder, encoder: log.encoder },
    log: log.offers.rows,
    quotes,
  });
  cache.set(key, warmStart);
  return warmStart;
}
