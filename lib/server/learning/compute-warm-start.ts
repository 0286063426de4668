import { LRUCache } from "lru-cache";
import type { Ladder } from "@/lib/engine/ladder";
import type { Learner } from "@/lib/engine/learners/contract";
import { hashOf } from "@/lib/ledger/canonical";
import { singleton } from "../singleton";
import { runTask } from "../workers/run-task";
import { loadLoggedOffers, type EncodedLog } from "./load-logged-offers";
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

/** Remembered, because an approver tries many values of β and the allowance on one ladder. */
export async function warmStartOn(
  log: EncodedLog,
  { learner, ladder }: { learner: Learner; ladder: Ladder },
): Promise<WarmStart> {
  const cache = singleton("warm-starts", () => new LRUCache<string, WarmStart>({ max: 20 }));
  const key = hashOf([log.key, learner, ladder]);
  const warmStart = cache.get(key) ?? (await runTask("warmStart", { learner, ladder, log: log.offers.rows }));
  cache.set(key, warmStart);
  return warmStart;
}
