import { coverMinor, headroomMinor, nextReserveMinor } from "@/lib/engine/budget";
import type { Counters } from "@/lib/engine/counters";
import { openDrift } from "@/lib/monitor/context-drift";
import { observeBudget } from "@/lib/monitor/evidence";
import { latestRevision, openWatch, type Watch } from "@/lib/monitor/watch";
import { now } from "../clock";
import { sql as query } from "../db/client";
import { withTransaction } from "../db/with-transaction";
import { loadSetup } from "../deployments/setup";
import { observeOffers, observeSample } from "./observe-settled";
import { slotSql, type Page } from "./page-of-stream";
import { rollUpQuoted } from "./roll-up-quoted";
import { rollUpSettled } from "./roll-up-settled";

/** Few enough that a quote waiting for the embedded database's one connection hardly notices. */
const PAGE_EVENTS = 5_000;

// Every statement here reads a short range of an index, which the planner cannot know of a table that has just grown.
const BEGIN = `SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; SET LOCAL synchronous_commit = off;
  SET LOCAL enable_seqscan = off; SET LOCAL enable_bitmapscan = off; SET LOCAL jit = off`;
const SERIALIZATION_FAILURE = "40001";

/**
 * Brings the rollups up to date, and returns the streams that had moved. With limits, it takes only those that have
 * waited longest, a page at a time in turn until `forMs` has passed.
 */
export async function followStreams(limits?: { streams: number; forMs: number }): Promise<number[]> {
  const moved = await query<{ id: number; known: boolean }>(
    `SELECT id, stream_id IS NOT NULL AS known FROM streams LEFT JOIN stream_watches ON stream_id = id
     WHERE id > 0 AND size > coalesce(followed, 0)
     ORDER BY size - followed > ${PAGE_EVENTS} DESC, followed_at_ms LIMIT $1`,
    [limits?.streams],
  );
  for (const { id } of moved.filter(({ known }) => !known)) {
    await query("INSERT INTO stream_watches (stream_id, state) VALUES ($1, $2) ON CONFLICT DO NOTHING", [
      id,
      JSON.stringify(openWatch()),
    ]);
  }
  const deadlineMs = performance.now() + (limits?.forMs ?? Infinity);
  let behind = moved.map(({ id }) => id);
  do {
    const still = [];
    for (const streamId of behind) if (await followPage(streamId)) still.push(streamId);
    behind = still;
  } while (behind.length > 0 && performance.now() < deadlineMs);
  return moved.map(({ id }) => id);
}

/** Returns whether there is more. If another instance takes the same page, the later of the two is rolled back. */
function followPage(streamId: number): Promise<boolean> {
  return withTransaction(async (sql) => {
    await sql(BEGIN);
    const [row] = await sql<{ state: string; counters: string }>(
      "SELECT state, counters FROM stream_watches JOIN streams ON id = stream_id WHERE id = $1 FOR UPDATE OF stream_watches",
      [streamId],
    );
    const watch: Watch = JSON.parse(row.state);
    const counters: Counters = JSON.parse(row.counters);
    const page = { sql, streamId, watch };
    await rollUpQuoted(page, Math.min(counters.events, watch.followed + PAGE_EVENTS));

    const through = Math.min(counters.settledThrough, watch.followed - 1, watch.settledThrough + PAGE_EVENTS);
    const isCurrent = latestRevision(watch).seq === counters.startedSeq;
    if (isCurrent && through > Math.max(watch.settledThrough, counters.startedSeq))
      await observe(page, counters, through);
    await rollUpSettled(page, through, counters.events);

    const isBehind = watch.followed < counters.events || through < counters.settledThrough;
    if (!isBehind) judgeBudget(watch, counters);
    await save(page, counters, isBehind);
    return isBehind;
  }).catch((error: { code?: string }) => (error.code === SERIALIZATION_FAILURE ? false : Promise.reject(error)));
}

async function observe(page: Page, counters: Counters, through: number): Promise<void> {
  const { sql, streamId, watch } = page;
  if (!watch.evidence.drift) {
    const [logged] = await sql<{ cells: string | null }>(
      "SELECT logged_cells AS cells FROM stream_watches WHERE stream_id = $1 AND logged_seq = $2",
      [streamId, counters.startedSeq],
    );
    if (logged?.cells) watch.evidence.drift = openDrift(JSON.parse(logged.cells), counters.startedAtMs);
  }
  await observeOffers(page, through);
  // Only the last page of a turn is sampled, so that the cost does not grow with traffic.
  if (through === counters.settledThrough) await observeSample(page, await loadSetup(sql, streamId, counters), through);
}

/** The detectors must have seen everything first, so that an outage is named before the breach that it causes. */
function judgeBudget({ evidence }: Watch, counters: Counters): void {
  const promise = counters.promises[counters.promises.length - 1];
  const isOwnPromise = promise.startedSeq === counters.startedSeq;
  if (isOwnPromise) evidence.inheritedLowestMinor = 0;
  observeBudget(evidence, promise.first, counters.settledQuotes < counters.quotesAtStart);
}

async function save({ sql, streamId, watch }: Page, counters: Counters, isBehind: boolean): Promise<void> {
  const promise = counters.promises.length - 1;
  const budget = counters.promises[promise].first;
  const amounts = [budget.settledRevenueMinor, headroomMinor(budget), coverMinor(budget), nextReserveMinor(budget)];
  await sql(
    `WITH watched AS (UPDATE stream_watches SET state = $2, followed = $3, followed_at_ms = $4 WHERE stream_id = $1)
     INSERT INTO budget_points (stream_id, slot_ms, at_ms, promise, revenue_minor, headroom_minor, cover_minor, reserve_minor)
     VALUES ($1, ${slotSql(watch, "$5::bigint")}, $5, $6, $7, $8, $9, $10)
     ON CONFLICT (stream_id, slot_ms) DO UPDATE
     SET (at_ms, promise, revenue_minor, headroom_minor, cover_minor, reserve_minor) = ($5, $6, $7, $8, $9, $10)`,
    [
      streamId,
      JSON.stringify(watch),
      isBehind ? Math.min(watch.followed, watch.settledThrough + 1) : watch.followed,
      now(),
      counters.lastAtMs,
      promise,
      ...amounts,
    ],
  );
}
