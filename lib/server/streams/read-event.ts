import type { DeploymentEvent, EventOf } from "@/lib/engine/events";
import type { Sql } from "../db/client";

/** Reads an event that the counters or a quote row point to, and so is known to exist. */
export async function readEvent<Type extends DeploymentEvent["type"]>(
  sql: Sql,
  streamId: number,
  seq: number,
): Promise<EventOf<Type>> {
  const [row] = await sql<{ body: string }>("SELECT body FROM events WHERE stream_id = $1 AND seq = $2", [
    streamId,
    seq,
  ]);
  return JSON.parse(row.body);
}
