import { MINUTE_MS } from "@/lib/durations";
import { measureLift, type Lift } from "@/lib/monitor/lift";
import { SLOT_MS } from "@/lib/monitor/watch";
import { now } from "../clock";
import { sql } from "../db/client";
import { readCohorts, type Watched } from "./read-cohorts";

/** Kept so that the portfolio and the health checks need not add up 200 products' rollups. */
export interface LiftSummary {
  atMs: number;
  followed: number;
  startedSeq: number;
  waiting: boolean;
  /** Since the promise in force began, and since the running revision did. */
  promise: Lift | null;
  revision: Lift | null;
}

const REFRESH_MS = MINUTE_MS;

/** Works the lift out again when the stream has grown by a twentieth, or a minute has passed and it may have changed. */
export async function currentLift(watched: Watched, held: LiftSummary | null): Promise<LiftSummary> {
  const { streamId, counters, watch } = watched;
  const followed = watch.followed + watch.settledThrough + 1;
  if (held?.startedSeq === counters.startedSeq && followed < 1.05 * held.followed) {
    const mayHaveChanged = held.waiting || followed !== held.followed;
    if (!mayHaveChanged || now() - held.atMs < REFRESH_MS) return held;
  }
  const { startedAtMs, startedSeq } = counters.promises[counters.promises.length - 1];
  const range = { fromMs: startedAtMs - SLOT_MS, untilMs: Number.MAX_SAFE_INTEGER, fromSeq: startedSeq };
  const { gross, waiting } = await readCohorts(watched, range);
  const summary = {
    atMs: now(),
    followed,
    startedSeq: counters.startedSeq,
    waiting: waiting > 0,
    promise: measureLift(gross),
    revision: measureLift(gross.filter(({ seq }) => seq === counters.startedSeq)),
  };
  await sql("UPDATE stream_watches SET lift = $2 WHERE stream_id = $1", [streamId, JSON.stringify(summary)]);
  return summary;
}
