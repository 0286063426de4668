import { hash } from "node:crypto";

/** SHA-256 in lower-case hex. Node returns short strings several times faster than buffers. */
export type Hash = string;

/** The perfect subtree over leaves index·2^level up to (index + 1)·2^level. */
export interface Subtree {
  level: number;
  index: number;
}

/** A tree that can be appended to, in O(log size) memory: the roots of its perfect subtrees, largest first. */
export interface Frontier {
  size: number;
  hashes: Hash[];
}

const EMPTY_ROOT = hash("sha256", "", "hex");
const nodeBytes = Buffer.alloc(65, 1);

/** RFC 6962, section 2.1. */
export function leafHash(text: string): Hash {
  return hash("sha256", `\0${text}`, "hex");
}

/** Both hashes must be whole: see `isHash`. */
export function nodeHash(left: Hash, right: Hash): Hash {
  nodeBytes.write(left, 1, "hex");
  nodeBytes.write(right, 33, "hex");
  return hash("sha256", nodeBytes, "hex");
}

export function isHash(text: string): boolean {
  return /^[0-9a-f]{64}$/.test(text);
}

export function emptyFrontier(): Frontier {
  return { size: 0, hashes: [] };
}

/** Costs one hash on average. `onSubtree` is told of each subtree that the leaf completes. */
export function appendLeaf(frontier: Frontier, leaf: Hash, onSubtree?: (subtree: Subtree, root: Hash) => void): void {
  let root = leaf;
  for (let index = frontier.size++, level = 1; index % 2 === 1; level++) {
    root = nodeHash(frontier.hashes.pop() as Hash, root);
    index = (index - 1) / 2;
    onSubtree?.({ level, index }, root);
  }
  frontier.hashes.push(root);
}

/** The root over adjacent perfect subtrees, given largest first. */
export function foldRoots(hashes: Hash[]): Hash {
  return hashes.length === 0 ? EMPTY_ROOT : hashes.reduceRight((right, left) => nodeHash(left, right));
}

export function rootOfLeaves(leaves: Hash[]): Hash {
  const frontier = emptyFrontier();
  for (const leaf of leaves) appendLeaf(frontier, leaf);
  return foldRoots(frontier.hashes);
}

/** Leaves `from` up to `until`, forming one node of some tree. */
export type Span = [from: number, until: number];

/** The perfect subtrees that make up a span, largest first. */
export function subtreesOf([from, until]: Span): Subtree[] {
  const subtrees: Subtree[] = [];
  for (let level = 52, start = from; start < until; level--) {
    const width = 2 ** level;
    if (start + width > until) continue;
    subtrees.push({ level, index: start / width });
    start += width;
  }
  return subtrees;
}
