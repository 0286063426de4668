import { MINUTE_MS } from "@/lib/durations";
import { modelSchema, refitIsDue } from "@/lib/engine/learners/model";
import { now } from "../clock";
import { db, sql } from "../db/client";
import { listDeployments, type DeploymentState } from "../deployments/queries";
import { enqueueJob } from "../jobs/enqueue-job";
import { singleton } from "../singleton";
import { readEvent } from "../streams/read-event";
import { hasExclusionAfter } from "./refit-deployment";

/** Once a refit has this many rows to read, the next one waits, so that heavy traffic does not keep one always running. */
const HEAVY_ROWS = 20_000;
const PAUSE_MS = 5 * MINUTE_MS;

/** Queues a refit for each running deployment that has enough new to learn. Returns how many. */
export async function queueDueRefits(): Promise<number> {
  // Only a new event, or the end of a pause, can make a refit due, so an idle product is looked at once a minute.
  const notDue = singleton("refits-not-due", () => new Map<number, string>());
  let queued = 0;
  for (const deployment of await listDeployments()) {
    const { streamId } = deployment;
    const state = `${deployment.counters.events}:${Math.floor(now() / MINUTE_MS)}`;
    if (notDue.get(streamId) === state) continue;
    if (!(await isDue(deployment)) || (await failedLately(streamId))) {
      notDue.set(streamId, state);
      continue;
    }
    await enqueueJob(db(), "refit", { streamId }, `refit ${streamId}`);
    queued++;
  }
  return queued;
}

async function isDue({ streamId, counters, model: event }: DeploymentState): Promise<boolean> {
  if (counters.status !== "running") return false;
  const model = modelSchema.parse(event.model);
  if (model.kind === "collect") return false;
  if (await hasExclusionAfter(sql, streamId, counters.modelSeq)) return true;
  if (counters.settledThrough <= event.trainedThrough) return false;

  const newDraws = counters.settledDraws - counters.learnedDraws;
  if (refitIsDue(model, 0, newDraws)) return true;
  if (model.liveRows >= HEAVY_ROWS && now() - event.atMs < PAUSE_MS) return false;
  const seen =
    event.trainedThrough < 0 ? 0 : (await readEvent<"quote">(sql, streamId, event.trainedThrough)).number + 1;
  return refitIsDue(model, counters.settledQuotes - seen, newDraws);
}

async function failedLately(streamId: number): Promise<boolean> {
  const createdAt = { gt: new Date(now() - PAUSE_MS) };
  return (
    (await db().job.count({
      where: { type: "refit", createdAt, status: "failed", input: JSON.stringify({ streamId }) },
    })) > 0
  );
}
