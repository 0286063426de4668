import fc from "fast-check";
import { expect, test } from "vitest";
import { checkpointText, openCheckpoint, splitCheckpoints } from "@/lib/ledger/checkpoint";
import { followHandovers, signHandover } from "@/lib/ledger/handover";
import { leafHash } from "@/lib/ledger/merkle";
import { noteSigner, parseNoteKey, signNote } from "@/lib/ledger/signed-note";

const [first, second, third, stranger] = ["1", "2", "3", "4"].map((digit) => noteSigner("shop", digit.repeat(64)));
const checkpoint = { origin: "shop/stream/1", size: 7, root: leafHash("root") };
const note = signNote(checkpointText(checkpoint), first);

test("a checkpoint opens with its key as text, and with no other", () => {
  expect(openCheckpoint(note, [parseNoteKey(`${first.text}\r\n`)])).toEqual(checkpoint);
  expect(() => openCheckpoint(note, [stranger])).toThrow("not signed");
});

test("no change of one character leaves a checkpoint valid", () => {
  const change = fc.tuple(fc.nat(note.length - 1), fc.string({ unit: "binary-ascii", maxLength: 1 }));
  fc.assert(
    fc.property(change, ([at, text]) => {
      fc.pre(text !== note[at]);
      expect(() => openCheckpoint(note.slice(0, at) + text + note.slice(at + 1), [first])).toThrow(/signed|note/);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("a damaged key is refused with the cause", () => {
  expect(() => parseNoteKey("-----BEGIN PUBLIC KEY-----")).toThrow("name+id+key");
  expect(() => parseNoteKey(first.text.replace("shop", "shoe"))).toThrow("damaged");
});

test("a file of checkpoints splits the same after an editor has saved it", () => {
  const cosigned = signNote(checkpointText(checkpoint), first, second);
  expect(splitCheckpoints(note + cosigned)).toEqual([note, cosigned]);
  expect(splitCheckpoints(`\ufeff${note}\n${cosigned}`.trimEnd().replaceAll("\n", "\r\n"))).toEqual([note, cosigned]);
});

test("a holder of any key can follow the handovers, and a stranger cannot join them", () => {
  const chain = [signHandover(first, second), signHandover(second, third)];
  for (const key of [first, second, third]) {
    expect(followHandovers(key, chain).map(({ text }) => text)).toEqual([first.text, second.text, third.text]);
  }
  expect(() => followHandovers(stranger, chain)).toThrow("not one of");
  expect(() => followHandovers(first, chain.toReversed())).toThrow("handover 2");
  const claimed = signNote(`floorline key handover\n${third.text}\n${stranger.text}\n`, stranger);
  expect(() => followHandovers(first, [...chain, claimed])).toThrow("handover 3");
});
