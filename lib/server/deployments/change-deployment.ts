import { emptyCounters, type Counters } from "@/lib/engine/counters";
import type { Change, DeploymentEvent } from "@/lib/engine/events";
import type { Restrictions } from "@/lib/engine/restrictions";
import { stepChange } from "@/lib/engine/step";
import type { Terms } from "@/lib/engine/terms";
import { hashOf, sha256Hex } from "@/lib/ledger/canonical";
import { periodAt } from "@/lib/ledger/draws";
import { Refusal } from "@/lib/refusal";
import { sqlIn, type Sql, type Transaction } from "../db/client";
import { openBatch, writeBatch, type Batch } from "../streams/batch";
import { readEvent } from "../streams/read-event";
import { assignmentKey, commitmentOf, drawKey } from "./keys";

/**
 * Appends changes to a deployment's stream, ahead of any queued quote, and holds its lock until the transaction ends.
 * Given a function, it decides the changes from the counters as they stand under that lock.
 */
export async function changeDeployment(
  transaction: Transaction,
  streamId: number,
  changes: Change[] | ((counters: Counters) => Change[]),
): Promise<DeploymentEvent[]> {
  const sql = sqlIn(transaction);
  const batch = await openBatch(sql, streamId);
  for (const change of typeof changes === "function" ? changes(batch.counters) : changes) {
    const endsRevision = change.type === "started" || change.type === "stopped" || change.type === "retired";
    if (endsRevision && batch.counters.status === "running") await revealDraws(sql, batch, "through today");
    batch.events.push(stepChange(batch.counters, change, batch.atMs));
  }
  const { events } = batch;
  await writeBatch(sql, batch);
  return events;
}

/** Publishes the running revision's keys. Today's may be published only when the revision will draw no more. */
export async function revealDraws(sql: Sql, batch: Batch, reach: "through today" | "through yesterday"): Promise<void> {
  const { counters, streamId, atMs } = batch;
  const period = periodAt(counters.startedAtMs, atMs) - (reach === "through today" ? 0 : 1);
  if (period <= counters.revealedPeriod) return;
  const started = await readEvent<"started">(sql, streamId, counters.startedSeq);
  const change = {
    type: "revealed",
    revisionHash: started.revisionHash,
    period,
    key: drawKey(started, period),
  } as const;
  batch.events.push(stepChange(counters, change, atMs));
}

export interface Start {
  productId: string;
  actorId: string;
  revisionId: string;
  terms: Terms;
  drawNonce: string;
  warmStart: unknown;
  restrictions: Restrictions;
}

/** Puts a revision into service, creating the product's deployment at its first start. The caller checks the approval. */
export async function startDeployment(
  transaction: Transaction,
  start: Start,
): Promise<{ streamId: number; seq: number }> {
  const { productId, actorId: actor, revisionId, terms, drawNonce, warmStart, restrictions } = start;
  if (hashOf(warmStart) !== terms.warmStartHash || commitmentOf(drawNonce) !== terms.drawCommitment) {
    throw new Refusal("conflict", "The stored warm start or draw chain is not the one that was approved");
  }
  const streamId =
    (await transaction.deployment.findUnique({ where: { productId } }))?.streamId ??
    (
      await transaction.stream.create({
        data: { counters: JSON.stringify(emptyCounters()), deployment: { create: { productId } } },
      })
    ).id;

  const assignmentKeyHash = sha256Hex(assignmentKey(streamId));
  const events = await changeDeployment(transaction, streamId, (counters) => [
    { type: "started", actor, revisionId, revisionHash: hashOf(terms), terms, assignmentKeyHash, drawNonce },
    { type: "model", hash: terms.warmStartHash, model: warmStart, trainedThrough: -1, learnedDraws: counters.draws },
    { type: "restricted", actor, restrictions },
  ]);
  return { streamId, seq: events[events.length - 3].seq };
}
