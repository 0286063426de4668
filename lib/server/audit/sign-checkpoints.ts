import { checkpointText, openCheckpoint, streamOrigin } from "@/lib/ledger/checkpoint";
import { MARK_BYTES } from "@/lib/ledger/export-format";
import { appendLeaf, foldRoots, subtreesOf, type Frontier, type Hash, type Subtree } from "@/lib/ledger/merkle";
import { signNote, type NoteSigner } from "@/lib/ledger/signed-note";
import { isRefusal, Refusal } from "@/lib/refusal";
import { nowDate } from "../clock";
import { sql } from "../db/client";
import { readStreamHeads, type StreamHead } from "./streams";
import { readKeyring, type Keyring } from "./signing-keys";
import { LOWEST_STORED_LEVEL, readLeaves, readSubtreeRoots } from "./stored-tree";

/** One short query's worth. No checkpoint adds more, so an export can always end a page on one. */
export const PAGE_EVENTS = 2_048;

/**
 * Brings every stream's checkpoint up to its size at the call. Safe to run from several instances at once.
 * A stream that no longer matches its last checkpoint is never signed again: the rest are, and then this refuses.
 */
export async function signCheckpoints(): Promise<void> {
  const behind = (await readStreamHeads()).filter((head) => head.signedSize < head.size);
  if (behind.length === 0) return;
  const keyring = await readKeyring();
  let refusal: Refusal | null = null;
  for (const head of behind) {
    try {
      await signStream(head, keyring);
    } catch (error) {
      if (!isRefusal(error)) throw error;
      refusal ??= error;
    }
  }
  if (refusal) throw refusal;
}

/** For readers, who must still be able to export and examine a damaged stream as far as it was signed. */
export async function signWhatIsSound(): Promise<void> {
  await signCheckpoints().catch((error) => {
    if (!isRefusal(error)) throw error;
  });
}

async function signStream({ streamId, size, signedSize, note }: StreamHead, keyring: Keyring): Promise<void> {
  const frontier = { size: signedSize, hashes: await readSubtreeRoots(streamId, subtreesOf([0, signedSize])) };
  if (note !== null && openCheckpoint(note, keyring.keys).root !== foldRoots(frontier.hashes)) {
    throw new Refusal(
      "conflict",
      `Stream ${streamId} no longer matches its last checkpoint, so it is not being signed`,
    );
  }
  while (frontier.size < size)
    await signPage(streamId, frontier, Math.min(size, frontier.size + PAGE_EVENTS), keyring.current);
}

async function signPage(streamId: number, frontier: Frontier, size: number, signer: NoteSigner): Promise<void> {
  const leaves = await readLeaves(streamId, [frontier.size, size]);
  const nodes: (Subtree & { hash: Hash })[] = [];
  const keepNode = (subtree: Subtree, hash: Hash) =>
    subtree.level >= LOWEST_STORED_LEVEL && nodes.push({ ...subtree, hash });
  for (const leaf of leaves) appendLeaf(frontier, leaf, keepNode);

  const text = checkpointText({ origin: streamOrigin(signer.name, streamId), size, root: foldRoots(frontier.hashes) });
  const marks = leaves.map((leaf) => leaf.slice(0, 2 * MARK_BYTES)).join("");
  // Two signers can only ever write the same nodes, and checkpoints of the same tree.
  await sql(
    `WITH nodes AS (
       INSERT INTO tree_nodes (stream_id, level, index, hash)
       SELECT $1, level, index, hash FROM json_to_recordset($6) AS node(level int, index bigint, hash text)
       ON CONFLICT DO NOTHING)
     INSERT INTO checkpoints (stream_id, size, note, marks, signed_at) VALUES ($1, $2, $3, decode($4, 'hex'), $5)
     ON CONFLICT DO NOTHING`,
    [streamId, size, signNote(text, signer), marks, nowDate(), JSON.stringify(nodes)],
  );
}
