import { isHash, nodeHash, type Hash, type Span } from "./merkle";

/** A tree's size and root, as a checkpoint states them. */
export interface TreeHead {
  size: number;
  root: Hash;
}

/** Where RFC 6962 parts a node's children: after the largest power of two below its width. */
function middleOf([from, until]: Span): number {
  let width = 1;
  while (width * 2 < until - from) width *= 2;
  return from + width;
}

/** Walks from the root towards a leaf until `arrived`. Siblings are listed from the bottom up. */
function descend(size: number, leaf: number, arrived: (node: Span) => boolean): { node: Span; siblings: Span[] } {
  let node: Span = [0, size];
  const siblings: Span[] = [];
  while (!arrived(node)) {
    const middle = middleOf(node);
    siblings.unshift(leaf < middle ? [middle, node[1]] : [node[0], middle]);
    node = leaf < middle ? [node[0], middle] : [middle, node[1]];
  }
  return { node, siblings };
}

/** The nodes whose hashes are the audit path of RFC 6962, section 2.1.1. Needs index < size. */
export function inclusionSpans(index: number, size: number): Span[] {
  return descend(size, index, ([from, until]) => until - from === 1).siblings;
}

export function checkInclusion(head: TreeHead, index: number, leaf: Hash, proof: Hash[]): boolean {
  if (!isCount(index) || !isCount(head.size) || index >= head.size) return false;
  const spans = inclusionSpans(index, head.size);
  if (proof.length !== spans.length || ![leaf, ...proof].every(isHash)) return false;
  const climb = (root: Hash, sibling: Hash, step: number) =>
    spans[step][0] > index ? nodeHash(root, sibling) : nodeHash(sibling, root);
  return proof.reduce(climb, leaf) === head.root;
}

/** The nodes whose hashes are the consistency proof of RFC 6962, section 2.1.2. Needs 0 < oldSize ≤ size. */
export function consistencySpans(oldSize: number, size: number): Span[] {
  const { node, siblings } = descend(size, oldSize - 1, ([, until]) => until === oldSize);
  // A node that starts at 0 is the whole old tree, whose root the checker already has.
  return node[0] === 0 ? siblings : [node, ...siblings];
}

/** Whether `head` only adds leaves to `old`. An empty old tree proves nothing, and is refused. */
export function checkConsistency(old: TreeHead, head: TreeHead, proof: Hash[]): boolean {
  if (!isCount(old.size) || !isCount(head.size) || old.size === 0 || old.size > head.size) return false;
  if (old.size === head.size) return proof.length === 0 && old.root === head.root;
  const spans = consistencySpans(old.size, head.size);
  if (proof.length !== spans.length || ![old.root, ...proof].every(isHash)) return false;

  let [oldRoot, root] = [old.root, old.root];
  for (const [step, [from, until]] of spans.entries()) {
    const hash = proof[step];
    if (until === old.size) [oldRoot, root] = [hash, hash];
    else if (from >= old.size) root = nodeHash(root, hash);
    else [oldRoot, root] = [nodeHash(hash, oldRoot), nodeHash(hash, root)];
  }
  return oldRoot === old.root && root === head.root;
}

function isCount(value: number): boolean {
  return Number.isSafeInteger(value) && value >= 0;
}
