import { expect, test } from "vitest";
import { HOUR_MS } from "@/lib/durations";
import { Refusal } from "@/lib/refusal";
import { SYSTEM } from "@/lib/server/accounts/actor";
import { db, sql } from "@/lib/server/db/client";
import { enqueueJob } from "@/lib/server/jobs/enqueue-job";
import { readJob } from "@/lib/server/jobs/queries";
import { JOBS, ROUTINES } from "@/lib/server/jobs/registry";
import { drainJobs } from "@/lib/server/jobs/run-job";
import { runRoutineIfDue } from "@/lib/server/jobs/run-routine";
import { governed } from "@/lib/server/streams/governance";
import { useInstallation } from "../support/use-installation";

useInstallation({ FLOORLINE_LOG_LEVEL: "silent" });
const endLeases = () => sql("UPDATE jobs SET leased_until = now() - interval '1 second'");

test("a job and its event commit with their change, or not at all", async () => {
  const change = governed(SYSTEM, async (transaction, record) => {
    await enqueueJob(transaction, "never", {});
    await record("thing.changed", "thing:1");
    throw new Refusal("conflict", "No");
  });
  await expect(change).rejects.toThrow("No");
  expect([await db().job.count(), await db().event.count()]).toEqual([0, 0]);
});

test("events cannot be changed or deleted", async () => {
  await governed(SYSTEM, (_, record) => record("thing.changed", "thing:1"));
  for (const statement of ["UPDATE events SET body = ''", "DELETE FROM events", "TRUNCATE events"]) {
    await expect(sql(statement)).rejects.toThrow("cannot be changed");
  }
});

test("an unfinished job with the same key is not added twice", async () => {
  JOBS.twin = async () => "done";
  const first = await enqueueJob(db(), "twin", {}, "key");
  expect(await enqueueJob(db(), "twin", {}, "key")).toBe(first);
  await drainJobs();
  expect(await enqueueJob(db(), "twin", {}, "key")).not.toBe(first);
});

test("a fault is retried when the lease ends, and a refusal is final", async () => {
  let runs = 0;
  JOBS.flaky = async () => {
    throw ++runs === 1 ? new Error("Lost") : new Refusal("invalid", "Bad file");
  };
  const id = await enqueueJob(db(), "flaky", {});
  await drainJobs();
  expect((await readJob(id)).status).toBe("running");
  for (let round = 0; round < 2; round++) await endLeases().then(drainJobs);
  expect(await readJob(id)).toMatchObject({ status: "failed", error: "Bad file" });
  expect(runs).toBe(2);
});

test("a routine runs once for each period, however many instances ask", async () => {
  let runs = 0;
  ROUTINES.hourly = { everyMs: HOUR_MS, run: async () => runs++ };
  await Promise.all([1, 2, 3].map(() => runRoutineIfDue("hourly")));
  expect(runs).toBe(1);
});
