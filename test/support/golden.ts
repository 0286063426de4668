import { readFileSync } from "node:fs";

export const GOLDEN = { file: "test/golden/v1/export.jsonl", keyFile: "test/golden/v1/public-key.txt" };
export const goldenText = readFileSync(GOLDEN.file, "utf8");
export const goldenKey = readFileSync(GOLDEN.keyFile, "utf8");
export const goldenLines = goldenText.trimEnd().split("\n");
export const goldenFrames = goldenLines.map((line) => JSON.parse(line));

/** The index of the first line whose event meets the test. */
export function lineOf(matches: (event, index: number) => boolean): number {
  const index = goldenFrames.findIndex(({ event }, place) => event && matches(event, place));
  if (index < 0) throw new Error("The golden export has no such event");
  return index;
}
