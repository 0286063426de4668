import { z } from "zod";
import { sql } from "../db/client";
import { cursorSchema, readCursor, writeCursor } from "./cursor";

export const feedQuerySchema = z.object({
  after: cursorSchema.optional().describe("The last answer's `next`. Leave it out to start from the beginning"),
  stream: z.coerce.number().pipe(z.int32().min(0)).optional().describe("One stream only. 0 is governance"),
  limit: z.coerce.number().int().min(1).max(1_000).default(100),
});

export const feedSchema = z.object({
  events: z.array(
    z.object({ stream: z.int(), seq: z.int(), type: z.string(), event: z.record(z.string(), z.unknown()) }),
  ),
  next: z.string().describe("Always given, so that a reader can keep polling"),
  more: z.boolean().describe("Whether further events were already waiting"),
});

/** Each stream's events once and in order. Streams commit in seq order, so a cursor never skips a late one. */
export async function readFeed({
  after,
  stream,
  limit,
}: z.infer<typeof feedQuerySchema>): Promise<z.infer<typeof feedSchema>> {
  const given = readCursor(after);
  const streams = await sql<{ id: number; size: number }>(
    "SELECT id, size FROM streams WHERE $1::int IS NULL OR id = $1 ORDER BY id",
    [stream],
  );
  const cursor = new Map([[0, 0], ...given]);
  const waiting = streams
    .map(({ id, size }) => ({ id, count: size - (cursor.get(id) ?? 0) }))
    .filter(({ count }) => count > 0);

  // The shortest backlogs go first and pass on what they do not use, so a busy stream cannot starve the rest.
  const events: z.infer<typeof feedSchema>["events"] = [];
  for (const [place, { id }] of waiting.sort((a, b) => a.count - b.count).entries()) {
    const rows = await sql<{ seq: number; type: string; body: string }>(
      "SELECT seq, type, body FROM events WHERE stream_id = $1 AND seq >= $2 ORDER BY seq LIMIT $3",
      [id, cursor.get(id) ?? 0, Math.ceil((limit - events.length) / (waiting.length - place))],
    );
    for (const { seq, type, body } of rows) {
      events.push({ stream: id, seq, type, event: JSON.parse(body) });
      cursor.set(id, seq + 1);
    }
  }
  return { events, next: writeCursor(cursor), more: streams.some(({ id, size }) => size > (cursor.get(id) ?? 0)) };
}
