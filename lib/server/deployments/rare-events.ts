import type { EventOf } from "@/lib/engine/events";
import { sql } from "../db/client";

/** Newest first. */
export async function rareEvents<Type extends "started" | "excluded" | "restricted">(streamId: number, type: Type) {
  const rows = await sql<{ body: string }>(
    `SELECT body FROM events WHERE stream_id = $1 AND type = $2 AND type NOT IN ('quote', 'outcome', 'settled')
     ORDER BY seq DESC`,
    [streamId, type],
  );
  return rows.map(({ body }): EventOf<Type> => JSON.parse(body));
}
