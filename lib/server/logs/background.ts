import { isRefusal } from "@/lib/refusal";
import { now } from "../clock";
import { db } from "../db/client";
import type { Background, JobContext } from "../jobs/definitions";
import { policyView } from "../products/queries";
import { runTask } from "../workers/run-task";
import { failLog, finishLog } from "./finish-log";
import { IMPORT_JOB } from "./import-log";
import type { Packing } from "./pages";
import { readUpload, UPLOAD_LIFETIME_MS, withUploadFile } from "./uploads";

async function runImport({ logId }: { logId: string }, job: JobContext) {
  const log = await db().log.findFirst({ where: { id: logId, status: "importing" }, include: { policy: true } });
  if (!log) return { logId };
  const stage = (from: number, to: number, note: string) => (share: number) =>
    job.progress(from + share * (to - from), note);
  try {
    const { policy } = policyView(log.policy);
    const progress = stage(0.15, 0.8, "Reading rows");
    await withUploadFile(await readUpload({ logId }), { progress: stage(0, 0.15, "Opening the file") }, (descriptor) => {
      const pack: Packing = (pages) =>
        runTask("packLogFile", { descriptor, policy, pages }, { progress, transfer: [pages] });
      return finishLog(logId, pack, stage(0.8, 0.95, "Storing records"));
    });
  } catch (error) {
    if (isRefusal(error)) await failLog(logId, error.message);
    throw error;
  }
  return { logId };
}

/** Closes imports that will never finish, and deletes files that have waited too long. */
export async function sweepImports(): Promise<void> {
  const expired = new Date(now() - UPLOAD_LIFETIME_MS);
  const running: string[] = [];
  for (const { id, jobId, createdAt } of await db().log.findMany({ where: { status: "importing" } })) {
    const job = jobId ? await db().job.findUnique({ where: { id: jobId } }) : null;
    if (job ? job.status === "failed" : createdAt < expired)
      await failLog(id, job?.error ?? "The import was interrupted");
    else running.push(id);
  }
  const isIdle = [{ logId: null }, { logId: { notIn: running } }];
  await db().upload.deleteMany({ where: { createdAt: { lt: expired }, OR: isIdle } });
}

export const background: Background = {
  jobs: { [IMPORT_JOB]: runImport },
  routines: { "sweep-imports": { everyMs: 30_000, run: sweepImports } },
};
