import { tableBuffers } from "@/lib/logs/log-table";
import { authorize, type Actor } from "../accounts/actor";
import { nowDate } from "../clock";
import { db } from "../db/client";
import type { JobContext } from "../jobs/definitions";
import { enqueueJob } from "../jobs/enqueue-job";
import { loadLog } from "../logs/load-log";
import { governed } from "../streams/governance";
import { runTask } from "../workers/run-task";
import { readCertificate } from "./queries";

/** Starts computing a certificate again from its stored log. Anyone who can see it may check it. */
export async function reproduceCertificate(actor: Actor, { id }: { id: string }): Promise<{ jobId: string }> {
  authorize(actor, "view");
  await readCertificate(id);
  return db().$transaction(async (transaction) => {
    const jobId = await enqueueJob(transaction, "certificate.reproduce", { id, actor }, `reproduce:${id}`);
    const data = { certificateId: id, jobId, createdBy: actor.id, createdAt: nowDate() };
    await transaction.reproduction.createMany({ data, skipDuplicates: true });
    return { jobId };
  });
}

export async function runReproduction({ id, actor }: { id: string; actor: Actor }, job: JobContext): Promise<void> {
  const { logId, hash, body, scores } = await db().certificate.findUniqueOrThrow({ where: { id } });
  const { table, policy, log } = await loadLog(logId, (share) => job.progress(share / 2, "Reading the log"));
  job.progress(0.5, "Computing the bound again");
  const certificate = { hash, document: JSON.parse(body), scores };
  const input = { certificate, table, policy, contextDigest: log.contextDigest };
  const result = await runTask("reproduceCertificate", input, { transfer: tableBuffers(table) });
  await governed(actor, async (transaction, record) => {
    const where = { jobId: job.id, result: null };
    const { count } = await transaction.reproduction.updateMany({ where, data: { result: JSON.stringify(result) } });
    if (count > 0) await record("certificate.reproduced", `certificate:${id}`, { hash, ...result });
  });
}
