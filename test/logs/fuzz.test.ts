import { unzipSync, zipSync } from "fflate";
import fc from "fast-check";
import { expect, it } from "vitest";
import { tableArrays } from "@/lib/logs/log-table";
import { previewFile } from "@/lib/logs/preview-file";
import { SAMPLE_POLICY, sampleOffers } from "@/lib/logs/sample-log";
import { isRefusal } from "@/lib/refusal";
import { fileOf, FORMATS, readContent } from "../support/log-files";

const numRuns = Number(process.env.FUZZ_RUNS ?? 150);
const TROUBLE = ['"', ",", ";", "\n", "\r", "\0", "{", "}", "<", "-", ".", "e9", "ÿ", "99999999", "__proto__"];
const edit = fc.record({
  at: fc.nat(),
  removed: fc.constantFrom(0, 1, 1, 1, 7, 1e6),
  added: fc.oneof(fc.uint8Array({ minLength: 1, maxLength: 1 }), fc.constantFrom(...TROUBLE.map((text) => Buffer.from(text)))),
});
const edits = fc.array(edit, { minLength: 1, maxLength: 3 });

function damaged(bytes, changes) {
  return changes.reduce((whole, { at, removed, added }) => {
    const place = at % whole.length;
    return Buffer.concat([whole.subarray(0, place), added, whole.subarray(place + removed)]);
  }, bytes);
}

/** Reading ends in sound records or in a refusal, and never in any other error. */
async function expectSoundOrRefused(bytes) {
  const refusal = (error) => (isRefusal(error) ? null : Promise.reject(error));
  await previewFile(fileOf(bytes), { currency: "USD", file: {} }).catch(refusal);
  const log = await readContent(bytes, SAMPLE_POLICY).catch(refusal);
  if (!log) return;
  expect(log.table.priceMinor.every((minor) => Number.isSafeInteger(minor) && minor >= 0)).toBe(true);
  expect(tableArrays(log.table).every((array) => array.length === log.table.count && !array.includes(Infinity))).toBe(true);
}

it.each(Object.keys(FORMATS))("survives damage to %s", async (format) => {
  const bytes = await FORMATS[format](sampleOffers(12));
  await fc.assert(fc.asyncProperty(edits, (changes) => expectSoundOrRefused(damaged(bytes, changes))), { seed: 1, numRuns });
});

it("survives damage inside a workbook's parts", async () => {
  const parts = unzipSync(await FORMATS.Excel(sampleOffers(12)));
  const property = fc.asyncProperty(fc.constantFrom(...Object.keys(parts)), edits, (name, changes) =>
    expectSoundOrRefused(zipSync({ ...parts, [name]: damaged(parts[name], changes) }, { level: 0 })),
  );
  await fc.assert(property, { seed: 1, numRuns });
});
