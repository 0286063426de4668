import { openCheckpoint, streamOrigin, type Checkpoint } from "@/lib/ledger/checkpoint";
import type { LaterErasure } from "@/lib/ledger/export-format";
import { appendLeaf, emptyFrontier, foldRoots, leafHash, type Frontier } from "@/lib/ledger/merkle";
import { checkInclusion } from "@/lib/ledger/proofs";
import type { NoteKey } from "@/lib/ledger/signed-note";
import { fail, type Tally } from "./report";

/** One stream's Merkle tree, rebuilt from its events. */
export interface TreeCheck {
  origin: string;
  keys: NoteKey[];
  frontier: Frontier;
  /** The last checkpoint that matched. */
  signed: { size: number; note: string };
  /** The auditor's own checkpoints not yet reached, largest first. */
  older: Checkpoint[];
  tally: Tally;
}

export function startTree(streamId: number, keys: NoteKey[], since: Checkpoint[], tally: Tally): TreeCheck {
  const origin = streamOrigin(keys[0].name, streamId);
  const older = since.filter((checkpoint) => checkpoint.origin === origin).sort((a, b) => b.size - a.size);
  return { origin, keys, frontier: emptyFrontier(), signed: { size: 0, note: "" }, older, tally };
}

/** Returns the leaf's hash. */
export function addLeaf(tree: TreeCheck, body: string): string {
  const leaf = leafHash(body);
  appendLeaf(tree.frontier, leaf);
  return leaf;
}

/** Call after each event. */
export function matchOlderCheckpoints(tree: TreeCheck): void {
  while (tree.older.length > 0 && tree.older[tree.older.length - 1].size === tree.frontier.size) {
    if (tree.older.pop()?.root !== foldRoots(tree.frontier.hashes)) {
      fail("History was rewritten: the events up to here are not those that the older checkpoint signed");
    }
    tree.tally.olderCheckpoints++;
  }
}

export function matchCheckpoint(tree: TreeCheck, note: string): void {
  const { size, root } = openOwn(tree, note);
  const held = tree.frontier.size;
  if (size > held) fail(`Events ${held} to ${size - 1} are missing before this checkpoint`, held);
  if (size < held || size === tree.signed.size) fail(`A checkpoint of ${size} events is out of place`);
  if (root !== foldRoots(tree.frontier.hashes)) {
    fail(`Events ${tree.signed.size} to ${size - 1} are not those that the checkpoint signed`, tree.signed.size);
  }
  tree.signed = { size, note };
  tree.tally.checkpoints++;
}

/** Returns the quotes that the event erased. */
export function matchLaterErasure(tree: TreeCheck, { event, proof, checkpoint }: LaterErasure): number[] {
  const { type, seq, quotes } = JSON.parse(event);
  if (type !== "erased" || !checkInclusion(openOwn(tree, checkpoint), seq, leafHash(event), proof)) {
    fail("This erasure is not in the checkpoint that comes with it");
  }
  return quotes;
}

export function finishTree(tree: TreeCheck, declaredSize: number): void {
  const { size } = tree.frontier;
  if (size !== declaredSize)
    fail(`The stream declares ${declaredSize} events and has ${size}`, Math.min(size, declaredSize));
  if (tree.signed.size !== size) fail("No checkpoint covers this event or those after it", tree.signed.size);
  if (tree.older.length > 0) {
    fail(
      `The older checkpoint covers ${tree.older[0].size} events and the export only ${size}: it was cut short, or made before that checkpoint`,
      size,
    );
  }
}

function openOwn(tree: TreeCheck, note: string): Checkpoint {
  const checkpoint = openCheckpoint(note, tree.keys);
  if (checkpoint.origin !== tree.origin) fail("This checkpoint belongs to another stream");
  return checkpoint;
}
