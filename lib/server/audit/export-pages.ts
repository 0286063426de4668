import { EVENT_INFIX, exportLine, MARK_BYTES, MARK_PREFIX, SUBJECT_PREFIX } from "@/lib/ledger/export-format";
import { Refusal } from "@/lib/refusal";
import { sql } from "../db/client";
import { PAGE_EVENTS } from "./sign-checkpoints";

// The database joins the lines, so the thread that serves quotes handles one string a page.
// A full join cannot be a nested loop, which a planner with no statistics picks and which is quadratic here.
const PAGE_TEXT = `
  SELECT string_agg(
    coalesce('${SUBJECT_PREFIX}' || subject || E'}\\n', '') || '${MARK_PREFIX}'
      || encode(substring($4::bytea FROM ((seq - $2) * ${MARK_BYTES} + 1)::int FOR ${MARK_BYTES}), 'hex')
      || '${EVENT_INFIX}' || body || E'}\\n', '' ORDER BY seq) AS text
  FROM (SELECT seq, body FROM events WHERE stream_id = $1 AND seq >= $2 AND seq < $3) page
  FULL JOIN (SELECT seq, subject FROM quotes WHERE stream_id = $1 AND seq >= $2 AND seq < $3) subjects USING (seq)`;

/** A stream's first `size` events with their subjects. Each page ends with the checkpoint that covers it. */
export async function* exportPages(streamId: number, size: number): AsyncGenerator<string> {
  for (let from = 0; from < size;) {
    const checkpoints = await sql<{ size: number; note: string; marks: Buffer }>(
      "SELECT size, note, marks FROM checkpoints WHERE stream_id = $1 AND size > $2 AND size <= $3 ORDER BY size",
      [streamId, from, Math.min(size, from + PAGE_EVENTS)],
    );
    const last = checkpoints.at(-1);
    if (!last) throw new Refusal("conflict", `The checkpoints after event ${from} of stream ${streamId} are missing`);

    const marks = Buffer.alloc((last.size - from) * MARK_BYTES);
    for (const checkpoint of checkpoints) {
      const offset = (checkpoint.size - from) * MARK_BYTES - checkpoint.marks.length;
      checkpoint.marks.copy(marks, Math.max(0, offset), Math.max(0, -offset));
    }
    const [{ text }] = await sql<{ text: string | null }>(PAGE_TEXT, [streamId, from, last.size, marks]);
    yield (text ?? "") + exportLine("checkpoint", last.note);
    from = last.size;
  }
}
