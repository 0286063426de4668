import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { logger } from "../logger";
import { ROUTINES } from "./registry";
import { runNextJob } from "./run-job";
import { runRoutineIfDue } from "./run-routine";

const JOB_RUNNERS = 3;
const JOB_POLL_MS = 600;
const RETRY_MS = 1_000;

/** Starts the job runners and routines. The returned function resolves when what is in hand has finished. */
export function startBackground(): () => Promise<unknown> {
  const stopping = new AbortController();
  const { signal } = stopping;
  setMaxListeners(0, signal);

  async function repeat(firstPauseMs: number, turn: () => Promise<number>): Promise<void> {
    let pauseMs = firstPauseMs;
    while (await sleep(pauseMs, true, { signal }).catch(() => false)) {
      pauseMs = await turn().catch((error) => {
        logger().warn({ error }, "Background work could not reach the database");
        return RETRY_MS;
      });
    }
  }

  const jobTurn = async () => ((await runNextJob()) ? 0 : JOB_POLL_MS);
  const loops = [
    ...Array.from({ length: JOB_RUNNERS }, (_, runner) => repeat((runner * JOB_POLL_MS) / JOB_RUNNERS, jobTurn)),
    ...Object.keys(ROUTINES).map((name) => repeat(0, () => runRoutineIfDue(name))),
  ];
  return () => {
    stopping.abort();
    return Promise.all(loops);
  };
}
