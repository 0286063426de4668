import type { EventOf } from "@/lib/engine/events";
import { formatPercent } from "@/lib/format";
import type { Span } from "@/lib/monitor/time-axis";
import { actorNames } from "../accounts/queries";
import { sql } from "../db/client";

const LIMIT = 200;

type Marked = EventOf<"started" | "ramped" | "stopped" | "retired" | "excluded">;

export interface Mark {
  seq: number;
  atMs: number;
  type: Marked["type"];
  /** A word or two, for a chart. */
  label: string;
  actor: string;
  cause: string | null;
  excluded: Span | null;
}

/** The latest starts, ramp steps, stops and exclusions before a time, oldest first. */
export async function readTimeline(streamId: number, untilMs: number): Promise<Mark[]> {
  const rows = await sql<{ body: string }>(
    `SELECT body FROM (SELECT seq, body FROM events WHERE stream_id = $1
       AND type IN ('started', 'ramped', 'stopped', 'retired', 'excluded') OFFSET 0) marked ORDER BY seq DESC LIMIT ${LIMIT}`,
    [streamId],
  );
  const events = rows.map(({ body }): Marked => JSON.parse(body)).filter(({ atMs }) => atMs < untilMs);
  const names = await actorNames(events.map((event) => event.actor));
  let ramp: number[] = [];
  return events.reverse().map((event) => {
    if (event.type === "started") ramp = event.terms.ramp;
    return {
      seq: event.seq,
      atMs: event.atMs,
      type: event.type,
      label: labelOf(event, ramp),
      actor: names[event.actor],
      cause: "cause" in event ? event.cause : null,
      excluded: event.type === "excluded" ? { fromMs: event.fromMs, untilMs: event.untilMs } : null,
    };
  });
}

function labelOf(event: Marked, ramp: number[]): string {
  if (event.type === "ramped") return `Ramped to ${formatPercent(ramp[event.rampStep])}`;
  if (event.type !== "started") return { stopped: "Stopped", retired: "Retired", excluded: "Excluded" }[event.type];
  const verb = event.seq === 0 ? "Started" : "Relaunched";
  return ramp[0] === 1 ? verb : ramp[0] === 0 ? `${verb} in shadow` : `${verb} at ${formatPercent(ramp[0])}`;
}
