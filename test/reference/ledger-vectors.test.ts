import { hash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { canonicalJson } from "@/lib/ledger/canonical";
import { parseCheckpoint } from "@/lib/ledger/checkpoint";
import { leafHash, rootOfLeaves } from "@/lib/ledger/merkle";
import { checkConsistency, checkInclusion } from "@/lib/ledger/proofs";
import { isSignedBy, parseNote, parseNoteKey } from "@/lib/ledger/signed-note";

const VECTORS = "../shared/vectors";
const read = (name) => readFileSync(`${VECTORS}/${name}`, "utf8");
const cases = (name) => JSON.parse(read(name));
const hex = (base64) => Buffer.from(base64 ?? "", "base64").toString("hex");

test("roots of trees of every size", () => {
  const { leaf_inputs_hex: inputs, root_hex_by_tree_size: roots } = cases("merkle/roots.json");
  const leaves = inputs.map((input) => leafHash(Buffer.from(input, "hex").toString()));
  expect(leaves[0]).toBe(hash("sha256", Buffer.of(0), "hex"));
  expect(roots.map((_, size) => rootOfLeaves(leaves.slice(0, size)))).toEqual(roots);
});

test.each(cases("merkle/inclusion.json"))("inclusion: $source", (vector) => {
  const head = { size: vector.treeSize, root: hex(vector.root) };
  expect(checkInclusion(head, vector.leafIdx, hex(vector.leafHash), (vector.proof ?? []).map(hex))).toBe(
    !vector.wantErr,
  );
});

test.each(cases("merkle/consistency.json"))("consistency: $source", (vector) => {
  const old = { size: vector.size1, root: hex(vector.root1) };
  const head = { size: vector.size2, root: hex(vector.root2) };
  expect(checkConsistency(old, head, (vector.proof ?? []).map(hex))).toBe(!vector.wantErr);
});

test.each(readdirSync(`${VECTORS}/jcs/input`))("canonical JSON: %s", (name) => {
  expect(canonicalJson(cases(`jcs/input/${name}`))).toBe(read(`jcs/output/${name}`));
});

test.each(read("jcs/numbers.csv").trim().split("\n").slice(1))("canonical number: %s", (row) => {
  const [bits, expected] = row.trim().split(",");
  expect(canonicalJson(Buffer.from(bits.padStart(16, "0"), "hex").readDoubleBE())).toBe(expected);
});

test.each(cases("signed-note.json"))("signed note: $source", ({ note, verifier_keys, parsed }) => {
  expect(isSignedBy(parseNote(note), [])).toBe(false);
  for (const key of verifier_keys.map(parseNoteKey)) {
    expect(isSignedBy(parseNote(note), [key])).toBe(true);
    expect(isSignedBy(parseNote(`!${note}`), [key])).toBe(false);
  }
  if (parsed) expect(parseCheckpoint(parseNote(note).text)).toEqual({ ...parsed, root: hex(parsed.root) });
});
