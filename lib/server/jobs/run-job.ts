import { isRefusal, Refusal } from "@/lib/refusal";
import { nowDate } from "../clock";
import { db, sql } from "../db/client";
import { logger } from "../logger";
import { LEASE_END, whileRenewing } from "./lease";
import { JOBS } from "./registry";

const MAX_ATTEMPTS = 5;

interface ClaimedJob {
  id: string;
  type: string;
  input: string;
  attempts: number;
}

/** Runs the oldest job that is waiting or abandoned. Returns whether there was one. */
export async function runNextJob(types = Object.keys(JOBS)): Promise<boolean> {
  const [job] = await sql<ClaimedJob>(
    `UPDATE jobs SET status = 'running', attempts = attempts + 1, leased_until = ${LEASE_END}
     WHERE id = (SELECT id FROM jobs
                 WHERE status IN ('queued', 'running') AND type = ANY($1)
                   AND (leased_until IS NULL OR leased_until < clock_timestamp())
                 ORDER BY created_at, id LIMIT 1 FOR UPDATE SKIP LOCKED)
     RETURNING id, type, input, attempts`,
    [types],
  );
  if (job) await runClaimed(job);
  return job !== undefined;
}

/** Runs jobs until none is waiting, for callers with no background of their own. */
export async function drainJobs(): Promise<void> {
  while (await runNextJob());
}

async function runClaimed({ id, type, input, attempts }: ClaimedJob): Promise<void> {
  let [progress, note] = [0, ""];
  const report = (share: number, text = note) => void ([progress, note] = [share, text]);
  // Matching on attempts keeps an owner that lost its lease from overwriting its successor.
  const renew = () =>
    sql(`UPDATE jobs SET leased_until = ${LEASE_END}, progress = $3, note = $4 WHERE id = $1 AND attempts = $2`, [
      id,
      attempts,
      progress,
      note,
    ]);
  const finish = (data: { status: string; progress?: number; result?: string; error?: string }) =>
    db().job.updateMany({ where: { id, attempts }, data: { ...data, uniqueKey: null, finishedAt: nowDate() } });

  try {
    if (attempts > MAX_ATTEMPTS)
      throw new Refusal("unavailable", `The job failed ${MAX_ATTEMPTS} times. The server's log has the cause`);
    const result = await whileRenewing(renew, () => JOBS[type](JSON.parse(input) as never, { id, progress: report }));
    await finish({ status: "done", progress: 1, result: JSON.stringify(result) });
  } catch (error) {
    if (isRefusal(error)) await finish({ status: "failed", error: error.message });
    else logger().error({ error, job: id, type, attempts }, "A job failed, and will run again when its lease ends");
  }
}
