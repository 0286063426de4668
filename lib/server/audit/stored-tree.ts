import { foldRoots, rootOfLeaves, subtreesOf, type Hash, type Span, type Subtree } from "@/lib/ledger/merkle";
import { Refusal } from "@/lib/refusal";
import { sql } from "../db/client";

/** Storing only from this level up costs two rows for 256 events, and a proof hashes at most 512 events again. */
export const LOWEST_STORED_LEVEL = 8;

/** Leaves are hashed by the database, so that the events' text never crosses to the thread that serves quotes. */
export async function readLeaves(streamId: number, [from, until]: Span): Promise<Hash[]> {
  const [{ leaves }] = await sql<{ leaves: string | null }>(
    `SELECT encode(string_agg(sha256('\\x00'::bytea || convert_to(body, 'UTF8')), '' ORDER BY seq), 'hex') AS leaves
     FROM events WHERE stream_id = $1 AND seq >= $2 AND seq < $3`,
    [streamId, from, until],
  );
  const hashes = leaves?.match(/.{64}/g) ?? [];
  if (hashes.length !== until - from) {
    throw new Refusal(
      "conflict",
      `Some of events ${from} to ${until - 1} of stream ${streamId} are missing from the database`,
    );
  }
  return hashes;
}

/** The subtrees must lie within a signed checkpoint. */
export async function readSubtreeRoots(streamId: number, subtrees: Subtree[]): Promise<Hash[]> {
  const stored = await sql<Subtree & { hash: Hash }>(
    `SELECT level, index, hash FROM tree_nodes JOIN unnest($2::int[], $3::bigint[]) AS wanted(level, index) USING (level, index)
     WHERE stream_id = $1`,
    [streamId, subtrees.map(({ level }) => level), subtrees.map(({ index }) => index)],
  );
  const roots: Hash[] = [];
  for (const { level, index } of subtrees) {
    const root =
      level < LOWEST_STORED_LEVEL
        ? rootOfLeaves(await readLeaves(streamId, [index * 2 ** level, (index + 1) * 2 ** level]))
        : stored.find((node) => node.level === level && node.index === index)?.hash;
    if (!root) throw new Refusal("conflict", `Part of stream ${streamId}'s tree is missing from the database`);
    roots.push(root);
  }
  return roots;
}

export async function readSpanRoots(streamId: number, spans: Span[]): Promise<Hash[]> {
  const parts = spans.map(subtreesOf);
  const roots = await readSubtreeRoots(streamId, parts.flat());
  return parts.map((subtrees) => foldRoots(roots.splice(0, subtrees.length)));
}
