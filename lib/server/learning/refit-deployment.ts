import { encodedWidth } from "@/lib/engine/encoder";
import { modelSchema } from "@/lib/engine/learners/model";
import { emptyRows } from "@/lib/engine/learners/rows";
import type { Terms } from "@/lib/engine/terms";
import { db, sql, sqlIn, type Sql } from "../db/client";
import { changeDeployment } from "../deployments/change-deployment";
import { readDeployment } from "../deployments/queries";
import { runTask } from "../workers/run-task";
import { loadLoggedOffers } from "./load-logged-offers";
import { readLiveQuotes } from "./read-live-quotes";

/** Whether a window was excluded from learning by an event after `seq`. */
export async function hasExclusionAfter(run: Sql, streamId: number, seq: number): Promise<boolean> {
  const text = "SELECT seq FROM events WHERE stream_id = $1 AND type = 'excluded' AND seq > $2 LIMIT 1";
  return (await run(text, [streamId, seq])).length > 0;
}

/**
 * Fits on the log and the settled quotes, and puts the model into service. Returns its hash, or null when the
 * deployment moved on meanwhile: a model never lands on another revision, or on rows excluded since they were read.
 */
export async function refitDeployment(streamId: number): Promise<string | null> {
  const deployment = await readDeployment({ streamId });
  if (deployment?.counters.status !== "running") return null;
  const { counters, terms } = deployment;
  const { trainedThrough } = deployment.model;
  // A warm start does not say which live rows it has seen, and an exclusion takes back rows that were seen.
  const startsOver = trainedThrough < 0 || (await hasExclusionAfter(sql, streamId, counters.modelSeq));
  const previous = startsOver ? undefined : { model: modelSchema.parse(deployment.model.model), trainedThrough };
  const { log, liveSinceMs } = await certifiedLog(terms);
  const quotes = await readLiveQuotes(streamId, counters.settledThrough, liveSinceMs);
  const { model, hash } = await runTask("refit", { terms, log, quotes, previous });

  return db().$transaction(async (transaction) => {
    const run = sqlIn(transaction);
    await run("SELECT id FROM streams WHERE id = $1 FOR UPDATE", [streamId]);
    if (await hasExclusionAfter(run, streamId, counters.events - 1)) return null;
    const events = await changeDeployment(transaction, streamId, (latest) =>
      latest.status === "running" && latest.modelSeq === counters.modelSeq
        ? [{ type: "model", hash, model, trainedThrough: counters.settledThrough, learnedDraws: counters.settledDraws }]
        : [],
    );
    return events.length > 0 ? hash : null;
  });
}

async function certifiedLog({ certificate, encoder }: Terms) {
  const found = await db().certificate.findUnique({ where: { id: certificate.id }, select: { logId: true } });
  if (!found) return { log: emptyRows(encodedWidth(encoder)), liveSinceMs: 0 };
  const { offers, liveSinceMs } = await loadLoggedOffers(found.logId, encoder);
  return { log: offers.rows, liveSinceMs };
}
