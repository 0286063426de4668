import { ReadableStream } from "node:stream/web";
import { DAY_MS } from "@/lib/durations";
import { isRefusal } from "@/lib/refusal";
import { describeFailure, emptyTally, reportSchema, type Failure, type Report } from "@/lib/verify/report";
import { authorize, SYSTEM, type Actor } from "../accounts/actor";
import { now, nowDate } from "../clock";
import { db } from "../db/client";
import type { JobContext } from "../jobs/definitions";
import { enqueueJob } from "../jobs/enqueue-job";
import { governed } from "../streams/governance";
import { runTask } from "../workers/run-task";
import { checkIndex } from "./check-index";
import { readKeyring } from "./signing-keys";
import { readStreamHeads } from "./streams";
import { exportText } from "./write-export";

export const CHECK_JOB = "check-trail";
const CHECK_EVERY_MS = DAY_MS;

export interface TrailCheck {
  id: string;
  finishedAt: Date;
  report: Report;
}

/** Returns the job's id, or that of a check already under way. */
export async function requestTrailCheck(actor: Actor): Promise<string> {
  authorize(actor, "audit.read");
  return db().$transaction((transaction) => enqueueJob(transaction, CHECK_JOB, {}, CHECK_JOB));
}

export async function scheduleTrailCheck(): Promise<void> {
  const [last] = await listTrailChecks(1);
  const isDue = !last || now() - last.finishedAt.getTime() >= CHECK_EVERY_MS;
  if (isDue && (await db().deployment.count()) > 0) await requestTrailCheck(SYSTEM);
}

/** Newest first. */
export async function listTrailChecks(take: number, where: { ok?: boolean } = {}): Promise<TrailCheck[]> {
  const rows = await db().trailCheck.findMany({ where, take, orderBy: [{ finishedAt: "desc" }, { id: "desc" }] });
  return rows.map(({ id, finishedAt, report }) => ({ id, finishedAt, report: reportSchema.parse(JSON.parse(report)) }));
}

export async function runningTrailCheck(): Promise<string | null> {
  return (await db().job.findUnique({ where: { uniqueKey: CHECK_JOB }, select: { id: true } }))?.id ?? null;
}

/** Runs the auditor's verifier over a fresh export, compares the index with it, and records the result. */
export async function checkTrail(progress: JobContext["progress"] = () => {}): Promise<Report> {
  const events = (await readStreamHeads()).reduce((sum, head) => sum + head.size, 1);
  const verified = await verifyDatabase(events, (share) => progress(0.7 * share, "Replaying the trail"));

  let failure: Failure | null = verified.failure;
  let compared = 0;
  for (const stream of verified.streams) {
    failure ??= await checkIndex(stream, (count) =>
      progress(0.7 + (0.3 * (compared += count)) / events, "Comparing the index"),
    );
  }

  const report = { ...verified, ok: failure === null, failure };
  await governed(SYSTEM, async (transaction, record) => {
    const data = { ok: report.ok, report: JSON.stringify(report), finishedAt: nowDate() };
    const { id } = await transaction.trailCheck.create({ data });
    await record("trail.checked", `check:${id}`, {
      ok: report.ok,
      events: report.tally.events,
      failure: failure && describeFailure(failure),
    });
  });
  return report;
}

async function verifyDatabase(events: number, progress: (share: number) => void): Promise<Report> {
  const [passed] = await listTrailChecks(1, { ok: true });
  const since = (passed?.report.streams ?? []).filter(({ size }) => size > 0).map(({ checkpoint }) => checkpoint);
  const key = (await readKeyring()).current.text;

  // An error would lose its class between threads, so the export just ends and the cause is kept here.
  let cause: unknown;
  async function* exported() {
    try {
      yield* exportText(null);
    } catch (error) {
      cause = error;
    }
  }
  const text = ReadableStream.from(exported());
  const report = await runTask("verifyTrail", { text, key, since, events }, { progress, transfer: [text] });
  if (cause === undefined) return report;
  if (!isRefusal(cause) && !(cause instanceof SyntaxError)) throw cause;
  const failure = { message: cause.message, line: null, stream: null, seq: null };
  return { ok: false, failure, tally: emptyTally(), streams: [], currentKey: null };
}
