import { expect, test } from "vitest";
import { appendLeaf, emptyFrontier, leafHash, nodeHash, rootOfLeaves, subtreesOf } from "@/lib/ledger/merkle";
import { checkConsistency, checkInclusion, consistencySpans, inclusionSpans } from "@/lib/ledger/proofs";

const LARGEST = 36;
const leaves = Array.from({ length: LARGEST }, (_, index) => leafHash(`event ${index}`));
const OTHER = leafHash("another");

/** The recursive definition in RFC 6962. */
function definedRoot([from, until]) {
  if (until - from === 1) return leaves[from];
  const middle = from + 2 ** Math.ceil(Math.log2(until - from) - 1);
  return nodeHash(definedRoot([from, middle]), definedRoot([middle, until]));
}
const headOf = (size) => ({ size, root: definedRoot([0, size]) });
const spoiled = (proof) => [...proof.map((_, step) => proof.with(step, OTHER)), [...proof, OTHER]];
const sizes = leaves.map((_, index) => index + 1);

test("appending gives the defined root and reports each perfect subtree once", () => {
  for (const size of sizes) expect(rootOfLeaves(leaves.slice(0, size))).toBe(headOf(size).root);
  const frontier = emptyFrontier();
  const reported = new Map();
  for (const leaf of leaves)
    appendLeaf(frontier, leaf, ({ level, index }, root) => reported.set(`${level}/${index}`, root));
  expect(reported.size).toBe(18 + 9 + 4 + 2 + 1);
  expect(subtreesOf([0, LARGEST]).map(({ level, index }) => reported.get(`${level}/${index}`))).toEqual(
    frontier.hashes,
  );
});

test.each(sizes)("every leaf of %i is proved, and no changed proof passes", (size) => {
  const head = headOf(size);
  for (let index = 0; index < size; index++) {
    const proof = inclusionSpans(index, size).map(definedRoot);
    expect(checkInclusion(head, index, leaves[index], proof)).toBe(true);
    expect(checkInclusion(head, index, OTHER, proof)).toBe(false);
    expect(checkInclusion(head, index + 1, leaves[index], proof)).toBe(false);
    expect(spoiled(proof).some((bad) => checkInclusion(head, index, leaves[index], bad))).toBe(false);
  }
});

test.each(sizes)("a tree of %i extends every smaller one, and no other", (size) => {
  const head = headOf(size);
  for (let oldSize = 1; oldSize <= size; oldSize++) {
    const old = headOf(oldSize);
    const proof = consistencySpans(oldSize, size).map(definedRoot);
    expect(checkConsistency(old, head, proof)).toBe(true);
    expect(checkConsistency({ ...old, root: OTHER }, head, proof)).toBe(false);
    expect(spoiled(proof).some((bad) => checkConsistency(old, head, bad))).toBe(false);
  }
});
