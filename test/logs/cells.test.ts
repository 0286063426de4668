import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { assume } from "@/lib/logs/cells/convention";
import { featureUnits, numberReader } from "@/lib/logs/cells/numbers";
import { readTime } from "@/lib/logs/cells/times";
import { readContent } from "../support/log-files";

async function pricesOf(cells: string[], policy = {}, separator = ";") {
  const lines = cells.map((cell, row) => `${cell}${separator}${row % 2}`);
  const log = await readContent(`price${separator}bought\n${lines.join("\n")}`, { currency: "EUR", ...policy });
  return log.rejected.count > 0 ? log.rejected.kept.map(({ reason }) => reason) : [...log.table.priceMinor];
}

describe("a price", () => {
  it.each([
    [["39,90", "110.7 €", "EUR 5", "29,-", "1 234,5", "1’234.50", "２９", "3e1"], [3_990, 11_070, 500, 2_900, 123_450, 123_450, 2_900, 3_000]],
    [["3.000", "39,90"], [300_000, 3_990]],
    [["3.000", "39.90"], [300, 3_990]],
    [["3,000", "1,234.50", "1,23,456"], [300_000, 123_450, 12_345_600]],
    [["0.125", "1234.567"], [13, 123_457]],
  ])("is read rightly from %j", async (cells, minor) => {
    expect(await pricesOf(cells)).toEqual(minor);
  });

  it.each([[["3.000", "25"]], [["3,000", "25"]], [["39,90", "3.000", "110.7 €"]]])("is refused as ambiguous in %j", async (cells) => {
    await expect(pricesOf(cells)).rejects.toThrow(/Row \d: price "3[.,]000" is ambiguous.*file\.decimalMark/);
  });

  it("follows a declared decimal mark where it is ambiguous", async () => {
    expect(await pricesOf(["39,90", "3.000", "110.7 €"], { file: { decimalMark: "," } })).toEqual([3_990, 300_000, 11_070]);
  });

  it("has its currency's minor unit", async () => {
    expect(await pricesOf(["¥1500", "980円"], { currency: "JPY" })).toEqual([1_500, 980]);
    expect(await pricesOf(["1.250", "12.005"], { currency: "KWD" }, ",")).toEqual([1_250, 12_005]);
    await expect(pricesOf(["1.250", "980"], { currency: "JPY" }, ",")).rejects.toThrow("ambiguous");
  });

  it.each(["$30", "12k", "about 30", "30-35", "1.2.3", "0x1F", "Infinity", "5%", "#DIV/0!", "1e999"])("is never guessed from %s", async (cell) => {
    expect(await pricesOf(["30", cell])).toEqual([`price is not an amount in EUR: "${cell}"`]);
  });
});

describe("a number", () => {
  const read = (text, mark = ".") => numberReader(assume(mark), featureUnits("USD"))(text, 1);

  it("reads exactly as a program wrote it", () => {
    const written = fc.oneof(fc.double({ noNaN: true, noDefaultInfinity: true }), fc.integer().map((cents) => cents / 100));
    fc.assert(fc.property(written, (value) => read(String(value)) === value), { seed: 1, numRuns: 2_000 });
  });

  it("reads as each locale writes it", () => {
    const locales = fc.constantFrom(["en-US", "."], ["en-IN", "."], ["de-CH", "."], ["de-DE", ","], ["fr-FR", ","], ["sv-SE", ","]);
    const readsBack = ([locale, mark], cents) => read((cents / 100).toLocaleString(locale), mark) === cents / 100;
    fc.assert(fc.property(locales, fc.integer(), readsBack), { seed: 1, numRuns: 500 });
  });
});

describe("a time", () => {
  const noon = Date.UTC(2026, 0, 31, 12);
  const midnight = Date.UTC(2026, 0, 31);
  it.each([
    ["2026-01-31T12:00:00Z", noon],
    ["2026-01-31 13:00:00+01:00", noon],
    ["2026-01-31 12:00:00.000 UTC", noon],
    ["31.01.2026 12:00", noon],
    ["1/31/26 12:00 PM", noon],
    ["Jan 31, 2026", midnight],
    ["31-Jan-2026", midnight],
    ["20260131", midnight],
    ["46053.5", noon],
    [String(noon / 1_000), noon],
    [String(noon), noon],
    ["31/02/2026", undefined],
    ["2026-02-31", undefined],
    ["17", undefined],
  ])("is read from %s", (text, expected) => {
    expect(readTime(text, 1, assume("day-first"))).toBe(expected);
  });

  it("takes its order of day and month from the rest of its column, or is refused", async () => {
    const newest = async (...days) => (await readContent(`price,bought,day\n${days.map((day) => `30,0,${day}\n`).join("")}`, { timeColumn: "day" })).newestOfferMs;
    expect(await newest("03/04/2026", "01/13/2026")).toBe(Date.UTC(2026, 2, 4));
    expect(await newest("03/04/2026", "13/01/2026")).toBe(Date.UTC(2026, 3, 3));
    await expect(newest("03/04/2026")).rejects.toThrow('Row 2: day "03/04/2026" is ambiguous');
  });
});

it("reads an outcome from the usual words, and from the policy's own", async () => {
  const content = "price,bought\n30,YES\n30, n \n30,1.0\n30,Not bought\n30,x\n30,\n";
  const { table } = await readContent(content, { outcomeValues: { X: true, "": false } });
  expect([...table.bought]).toEqual([1, 0, 1, 0, 1, 0]);
});
