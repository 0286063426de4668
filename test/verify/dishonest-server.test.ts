import { expect, test, vi } from "vitest";
import { canonicalJson, hashOf } from "@/lib/ledger/canonical";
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
