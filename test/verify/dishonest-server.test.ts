import { expect, test, vi } from "vitest";
import { canonicalJson, hashOf, sha256Hex } from "@/lib/ledger/canonical";
import { noteSigner } from "@/lib/ledger/signed-note";
import { verifyExport } from "@/lib/verify/verify-export";
import { goldenFrames, goldenLines, lineOf } from "../support/golden";
import { resign } from "../support/resign";

// Whoever forges these holds the signing key, so every hash and signature is right.
const signer = noteSigner("floorline/forger", "7".repeat(64));
const verify = (lines: string[], since?: string[]) =>
  verifyExport([resign(lines, signer)], { key: signer.text, since });
const edited = (at, change) => {
  const { event } = goldenFrames[at];
  return goldenLines.with(at, `{"mark":"","event":${canonicalJson({ ...event, ...change(event) })}}`);
};
const quote = (reason) => lineOf((event) => event.reason === reason);
const typed = (type) => lineOf((event) => event.type === type);
const erasedQuote = lineOf(({ type }, at) => type === "quote" && !goldenFrames[at - 1].subject);

test("signing the true history again passes", async () => {
  expect((await verify(goldenLines)).failure).toBeNull();
});

test.each([
  ["a wrong learned price", quote("learned"), ({ priceMinor }) => ({ priceMinor: priceMinor + 100 }), "priceMinor"],
  ["a wrong random price", quote("random"), ({ priceMinor }) => ({ priceMinor: priceMinor + 100 }), "priceMinor"],
  ["a chosen draw", quote("random"), ({ draw }) => ({ draw: draw * 0.999999 }), "draw"],
  ["a wrong probability", quote("random"), () => ({ probability: 0.5 }), "probability"],
  ["a flattered budget", quote("forced"), ({ reserveMinor }) => ({ coverMinor: reserveMinor }), "coverMinor"],
  ["a quote let past the gate", quote("forced"), () => ({ lane: "admitted", reason: "learned" }), "lane"],
  ["a customer taken out of the holdout", quote("holdout"), () => ({ arm: "treated" }), "arm"],
  [
    "a first offer put on the later budget",
    quote("learned"),
    () => ({ first: false, book: "later" }),
    "no earlier quote",
  ],
  ["a field of its own", quote("learned"), () => ({ note: "" }), "does not write"],
  ["time run backwards", quote("learned"), () => ({ atMs: 1 }), "before the last"],
  ["an erased quote off the ladder", erasedQuote, () => ({ priceMinor: 1 }), "neither a rung"],
  ["an erased quote's baseline", erasedQuote, () => ({ baselineMinor: 9_999_900 }), "approved baseline"],
  ["an erased quote's budget", erasedQuote, () => ({ coverMinor: 1e9 }), "coverMinor"],
  [
    "inflated settled revenue",
    typed("settled"),
    ({ revenueMinor }) => ({ revenueMinor: revenueMinor + 1 }),
    "revenueMinor",
  ],
  ["a late purchase passed off as timely", typed("late-purchase"), () => ({ type: "outcome", bought: true }), "type"],
  ["a refund above the price", typed("refund"), () => ({ amountMinor: 1e9 }), "left to refund"],
  ["a key outside the chain", typed("revealed"), () => ({ key: "0".repeat(64) }), "commitment"],
  ["a ramp step skipped", typed("ramped"), () => ({ rampStep: 2 }), "one step"],
  ["a swapped model", typed("model"), () => ({ model: {} }), "hash names"],
  ["another warm start", typed("model"), () => ({ model: {}, hash: hashOf({}) }), "warm start"],
  [
    "terms changed after approval",
    typed("started"),
    ({ terms }) => ({ terms: { ...terms, beta: 0.5 } }),
    "not those of the revision",
  ],
  [
    "a revision that nobody approved",
    typed("started"),
    ({ terms }) => ({ terms: { ...terms, beta: 0.5 }, revisionHash: hashOf({ ...terms, beta: 0.5 }) }),
    "no approved start",
  ],
])("%s is named", async (_, at, change, cause) => {
  const { failure } = await verify(edited(at, change));
  expect(failure).toMatchObject({
    stream: 1,
    seq: goldenFrames[at].event.seq,
    message: expect.stringContaining(cause),
  });
});

const requester = goldenFrames[typed("launch.requested")].event.actor;

test.each([
  ["by its own requester", ({ actor }) => ({ actor: { ...actor, id: requester.id } })],
  ["by someone with no role to approve", ({ actor }) => ({ actor: { ...actor, roles: ["auditor"] } })],
  ["of another revision", ({ data }) => ({ data: { ...data, revisionHash: "other" } })],
])("an approval %s does not count", async (_, change) => {
  const { failure } = await verify(edited(typed("launch.approved"), change));
  expect(failure).toMatchObject({ stream: 0, message: expect.stringContaining("0 of 1 independent approvals") });
});

/** Turns a governance event that the verifier passes over into another, so that no seq moves. */
const recast = (lines, at, fields) =>
  lines.with(at, `{"mark":"","event":${canonicalJson({ ...goldenFrames[at].event, ...fields })}}`);
const approval = goldenFrames[typed("launch.approved")].event;
const as = (type, data = {}) => ({ type, actor: approval.actor, data: { ...approval.data, ...data } });

test.each([
  ["over an objection", [as("launch.approved"), { ...as("launch.objected"), actor: requester }], "standing objection"],
  [
    "on an approval taken back",
    ["approved", "objected", "objection-lifted"].map((verb) => as(`launch.${verb}`)),
    "0 of 1",
  ],
  [
    "on an approval from before a stop",
    [as("launch.approved"), as("deployment.stopped", { streamId: 1, seq: 0 })],
    "0 of 1",
  ],
  ["below the policy's quorum", [as("policy.adopted", { policy: { quorum: 2 } }), as("launch.approved")], "asks for 2"],
  [
    "on an adjustment that only a key accepted",
    [
      as("launch.revised", { kind: "adjustment", person: approval.actor.id }),
      as("launch.approved"),
      { ...as("launch.accepted"), actor: { kind: "key", id: "key", roles: ["launches.start"] } },
    ],
    "only its adjuster",
  ],
])("a start %s is named", async (_, events, cause) => {
  const start = typed("launch.started");
  const lines = events.reduce(
    (sofar, fields, place) => recast(sofar, start - events.length + place, fields),
    goldenLines,
  );
  expect((await verify(lines)).failure).toMatchObject({
    stream: 0,
    seq: goldenFrames[start].event.seq,
    message: expect.stringContaining(cause),
  });
});

test.each([
  ["a ramp that nobody ordered", "launch.ramped", () => ({ type: "launch.commented" }), "no such step"],
  ["a freeze that nobody set", "freeze.created", () => ({ type: "freeze.considered" }), "no such freeze"],
  [
    "a freeze at another price",
    "freeze.created",
    ({ data }) => ({ data: { ...data, priceMinor: 1 } }),
    "no such freeze",
  ],
  [
    "a stop that was ignored",
    "deployment.stopped",
    ({ data }) => ({ data: { ...data, seq: 50 } }),
    "Governance stopped",
  ],
])("%s is named", async (_, type, change, cause) => {
  expect((await verify(edited(typed(type), change))).failure?.message).toContain(cause);
});

test("a customer cannot be priced twice in one window", async () => {
  const isDisclosed = (at) => goldenFrames[at - 1].subject && goldenFrames[at].event?.type === "quote";
  const at = lineOf((_, place) => isDisclosed(place) && isDisclosed(place - 2));
  const { subject } = goldenFrames[at - 3];
  const again = edited(at, () => ({ first: false, commitment: sha256Hex(JSON.stringify(subject)) }));
  expect((await verify(again.with(at - 1, goldenLines[at - 3]))).failure?.message).toContain("still open");
});

test("customer data cannot be swapped, even for data that gives the same price", async () => {
  const at = quote("learned") - 1;
  const swapped = JSON.stringify({ subject: { ...goldenFrames[at].subject, salt: "other" } });
  expect((await verify(goldenLines.with(at, swapped))).failure?.message).toContain("not what this quote committed to");
});

test.each([
  ['{"checkpoint":', signer, "not those that the checkpoint signed"],
  ['{"seal":', signer, "not the one that was sealed"],
  ['{"checkpoint":', noteSigner(signer.name, "8".repeat(64)), "checkpoint is not signed"],
  ['{"seal":', noteSigner(signer.name, "8".repeat(64)), "seal is not signed"],
])("%s lines cannot come from another history, or another key (%#)", async (prefix, other, cause) => {
  const rewritten = edited(typed("stopped"), () => ({ cause: "Nothing was wrong" }));
  const donor = resign(other === signer ? goldenLines : rewritten, other).split("\n");
  const lines = resign(rewritten, signer).split("\n");
  const text = lines.map((line, at) => (line.startsWith(prefix) ? donor[at] : line)).join("\n");
  expect((await verifyExport([text], { key: signer.text })).failure?.message).toContain(cause);
});

test("a subject cannot be withheld, nor a revealed key, nor a whole deployment", async () => {
  const at = quote("learned");
  const withheld = await verify(goldenLines.toSpliced(at - 1, 1));
  expect(withheld.failure).toMatchObject({
    seq: goldenFrames[at].event.seq,
    message: expect.stringContaining("no erasure"),
  });

  const opening = goldenFrames.findLastIndex(({ stream }) => stream);
  const keyless = JSON.stringify({ stream: { ...goldenFrames[opening].stream, drawKeys: [] } });
  expect((await verify(goldenLines.with(opening, keyless))).failure?.message).toContain("withholds");
  expect((await verify(goldenLines.slice(0, opening))).failure?.message).toContain("does not have");
});

test("a rewritten or shortened history passes alone, and fails against a kept checkpoint", async () => {
  const kept = (await verify(goldenLines)).streams.map(({ checkpoint }) => checkpoint);
  const rewritten = edited(typed("stopped"), () => ({ cause: "Nothing was wrong" }));
  const shortened = goldenLines.toSpliced(
    goldenFrames.findLastIndex(({ event }) => event),
    1,
  );
  expect((await verify(goldenLines, kept)).failure).toBeNull();
  for (const [lines, cause] of [
    [rewritten, "History was rewritten"],
    [shortened, "cut short"],
  ]) {
    expect((await verify(lines)).failure).toBeNull();
    expect((await verify(lines, kept)).failure?.message).toContain(cause);
  }
});

test("the independent floor check catches an engine whose gate is wrong", async () => {
  vi.resetModules();
  vi.doMock("@/lib/engine/budget", async (original) => ({ ...(await original()), nextReserveMinor: () => 0 }));
  const lax = await import("@/lib/verify/verify-export");
  const lines = goldenLines.map((line) => line.replace(/"reserveMinor":\d+/, '"reserveMinor":0'));
  // The lax engine admits the first forced quote. Its own complaints say what it would have recorded instead.
  const at = quote("forced");
  const event = JSON.parse(lines[at]).event;
  for (;;) {
    const text = resign(lines.with(at, `{"mark":"","event":${canonicalJson(event)}}`), signer);
    const { failure } = await lax.verifyExport([text], { key: signer.text });
    const [, field, value] = /records (\w+) .* but replay gives (.*)/.exec(failure!.message) ?? [];
    expect(failure!.seq).toBe(event.seq);
    if (!field) return expect(failure!.message).toContain("independent floor check");
    event[field] = JSON.parse(value);
  }
});
