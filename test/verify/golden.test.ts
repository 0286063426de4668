import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { REASONS } from "@/lib/engine/reasons";
import { noteSigner } from "@/lib/ledger/signed-note";
import { verifyExport } from "@/lib/verify/verify-export";
import { GOLDEN, goldenFrames, goldenKey, goldenLines, goldenText, lineOf } from "../support/golden";

const verify = (text: string, key = goldenKey) => verifyExport([text], { key });
const verifyLines = (lines: string[]) => verify(`${lines.join("\n")}\n`);
const events = goldenFrames.flatMap(({ event }) => event ?? []);
const quotes = events.filter(({ type }) => type === "quote");

test("the golden export has every reason, and replays", async () => {
  expect(new Set(quotes.map(({ reason }) => reason))).toEqual(new Set(REASONS));
  const { failure, tally } = await verify(goldenText);
  expect(failure).toBeNull();
  expect(tally).toMatchObject({ events: events.length, starts: 2, pricesReplayed: quotes.length - 1, pricesErased: 1 });
  expect(tally.drawsChecked + tally.drawsUnrevealed).toBe(quotes.filter(({ draw }) => draw !== null).length);
  expect(tally.drawsChecked).toBeGreaterThan(50);
  expect(tally.admissions).toBe(quotes.filter(({ lane }) => lane === "admitted").length);
});

test("it gives the same result in any chunks, and as an editor might save it", async () => {
  const clean = await verify(goldenText);
  const saved = `\ufeff${goldenText.trimEnd().replaceAll("\n", "\r\n")}`;
  expect(await verifyExport(saved.match(/[^]{1,997}/g)!, { key: goldenKey })).toEqual(clean);
});

test("another installation's key is refused", async () => {
  expect((await verify(goldenText, noteSigner("other", "0".repeat(64)).text)).failure?.message).toContain("public key");
});

// The last line of each kind, with each type of event as a kind.
const kindOf = (frame) => frame.event?.type ?? Object.keys(frame)[0];
const kinds = goldenFrames.map(kindOf).filter((kind) => !kind.includes(".") || kind === "launch.approved");
const samples = [...new Set(kinds)].map((kind) => ({
  kind,
  at: goldenFrames.findLastIndex((frame) => kindOf(frame) === kind),
}));

test.each(samples)("a $kind line cannot be edited, dropped, repeated, moved or be the last", async ({ at }) => {
  const line = goldenLines[at];
  const other = at === 0 ? 1 : at - 1;
  const tampered = [
    goldenLines.with(
      at,
      line.replace(/\d(?=\D*$)/, (digit) => String((Number(digit) + 1) % 10)),
    ),
    goldenLines.with(at, `${line} `),
    goldenLines.toSpliced(at, 1),
    goldenLines.toSpliced(at, 0, line),
    goldenLines.toSpliced(at, 0, ""),
    goldenLines.with(at, goldenLines[other]).with(other, line),
    goldenLines.slice(0, at),
  ];
  for (const lines of tampered) expect((await verifyLines(lines)).ok).toBe(false);
});

test("no change of one character passes", () =>
  fc.assert(
    fc.asyncProperty(fc.nat(goldenText.length - 2), fc.constantFrom("", "0", "a", " ", "\n", '"'), async (at, text) => {
      fc.pre(text !== goldenText[at]);
      expect((await verify(goldenText.slice(0, at) + text + goldenText.slice(at + 1))).ok).toBe(false);
    }),
    { seed: 1, numRuns: 40 },
  ));

test("the first bad event is named, even when replay alone would not notice it", async () => {
  const at = lineOf(({ type }) => type === "stopped");
  const place = { line: at + 1, stream: 1, seq: goldenFrames[at].event.seq };
  expect((await verifyLines(goldenLines.with(at, goldenLines[at].replace("over", "done")))).failure).toMatchObject(
    place,
  );
  expect((await verifyLines(goldenLines.toSpliced(at, 1))).failure).toMatchObject({ stream: 1, seq: place.seq });
});

const folder = mkdtempSync(join(tmpdir(), "floorline-verify-"));
afterAll(() => rmSync(folder, { recursive: true }));

test("the command exits 0, or 1 with the cause", () => {
  const save = (name, text) => (writeFileSync(join(folder, name), text), join(folder, name));
  const run = (file, ...more) =>
    spawnSync(process.execPath, ["dist/cli.js", "verify", file, "--key", GOLDEN.keyFile, ...more], {
      encoding: "utf8",
    });
  const kept = save("kept.txt", goldenFrames.flatMap(({ checkpoint }) => checkpoint ?? []).join(""));
  expect(run(GOLDEN.file, "--since", kept)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/Older checkpoints extended +2/),
  });
  const cut = save("cut.jsonl", goldenText.slice(0, goldenText.lastIndexOf('{"seal"')));
  expect(run(cut)).toMatchObject({ status: 1, stderr: expect.stringContaining("cut off") });
  expect(run(join(folder, "absent"))).toMatchObject({ status: 1, stderr: expect.stringContaining("no such file") });
});
