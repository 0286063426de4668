import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { encodeFeatures } from "@/lib/engine/encoder";
import { fitEncoder } from "@/lib/logs/fit-encoder";
import { dataBatches } from "@/lib/logs/formats/data-rows";
import { openSheet } from "@/lib/logs/formats/open-sheet";
import { parsePolicyFile } from "@/lib/logs/policy-file";
import { previewFile } from "@/lib/logs/preview-file";
import { fileOf, readContent } from "../support/log-files";

const DATA = "../shared/data";
const SPECTRUM = "../shared/vectors/csv-spectrum";

it.each(readdirSync(`${SPECTRUM}/csvs`))("reads csv-spectrum's %s", async (name) => {
  const sheet = await openSheet(fileOf(readFileSync(`${SPECTRUM}/csvs/${name}`)));
  const records = [];
  for await (const { rows } of dataBatches(sheet)) {
    records.push(...rows.map((row) => Object.fromEntries(sheet.header.map((column, place) => [column, row[place]]))));
  }
  expect(records).toEqual(JSON.parse(readFileSync(`${SPECTRUM}/json/${name.replace(".csv", ".json")}`, "utf8")));
});

describe("floorline certify", () => {
  const certify = (name) =>
    JSON.parse(
      execFileSync(
        process.execPath,
        ["dist/cli.js", "certify", `${DATA}/${name}.csv`, "--policy", `${DATA}/${name}.policy.json`, "--json"],
        { encoding: "utf8" },
      ),
    );

  it("agrees with the known answer for the loans", () => {
    const { rows, estimate, lowerBound } = certify("loans");
    expect([rows, estimate]).toEqual([{ used: 53_810, rejected: 0 }, expect.closeTo(0.789322, 6)]);
    expect(lowerBound).toBeGreaterThan(0.6);
    expect(lowerBound).toBeLessThan(0.65);
  });

  it("agrees with the known answer for the park", () => {
    expect(certify("park")).toMatchObject({
      rows: { used: 312, rejected: 0 },
      estimate: expect.closeTo(12.293, 3),
      lowerBound: expect.closeTo(9.582, 3),
    });
  });
});

it("spreads the loans' incomes over the context in spite of their outliers and blanks", async () => {
  const { table, records } = await readContent(
    readFileSync(`${DATA}/loans.csv`),
    parsePolicyFile(readFileSync(`${DATA}/loans.policy.json`)),
  );
  const encoder = fitEncoder(table, ["grossincome"]);
  const contexts = records.map(({ features }) => encodeFeatures(encoder, features));
  const incomes = contexts
    .flatMap(([, income, isBlank]) => (isBlank ? [] : [income]))
    .sort((left, right) => left - right);
  expect(contexts.length - incomes.length).toBe(4_958);
  // Scaled from their least to their greatest, the middle half of these incomes would span 0.0006.
  expect(incomes[Math.floor(0.75 * incomes.length)] - incomes[Math.floor(0.25 * incomes.length)]).toBeGreaterThan(0.25);
});

it.each(["loans", "park", "bednets", "cookstoves"])(
  "proposes the price and outcome of %s, and no forbidden feature",
  async (name) => {
    const { policy } = (await previewFile(fileOf(readFileSync(`${DATA}/${name}.csv`)), { currency: "USD", file: {} }))
      .proposal;
    expect(policy).toMatchObject({ priceColumn: "price", outcomeColumn: "bought" });
    expect(
      policy.features.filter((feature) => /^(female|married|age|sex|true_wtp|propensity_est)$/.test(feature.name)),
    ).toEqual([]);
  },
);
