import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { encodedNames, encodedWidth, encodeFeatures, encoderSchema } from "@/lib/engine/encoder";
import { rowEncoder } from "@/lib/logs/encode-rows";
import { fitEncoder } from "@/lib/logs/fit-encoder";
import { orderStatistics } from "@/lib/logs/order-statistics";
import { seededRandom } from "@/lib/numeric/random";
import { delimited, readContent } from "../support/log-files";

const FEATURES = [
  { name: "even", type: "number" },
  { name: "income", type: "number" },
  { name: "member", type: "boolean" },
  { name: "region", type: "category" },
];
const random = seededRandom("encoder");
const rows = Array.from({ length: 2_000 }, (_, row) => ({
  even: 2 * random() - 1,
  income: row === 7 ? 5e19 : row % 10 === 0 ? "" : Math.round(3_000 * (1 / (1 - random()) ** 0.7 - 0.9)),
  member: row % 3 === 0 ? "Yes" : "no",
  region: row === 3 ? "Atlantis" : ["North", "south "][row % 2],
  price: 30,
  bought: row % 2,
}));
const { table } = await readContent(delimited(rows), { features: FEATURES });
const encoder = encoderSchema.parse(fitEncoder(table));
const live = (changes) => encodeFeatures(encoder, { even: 0, income: 2_000, member: true, region: "north", ...changes });

describe("the encoder", () => {
  it("gives a logged row the context that the same values get live", () => {
    const encodeRow = rowEncoder(encoder, table);
    const context = new Float64Array(encodedWidth(encoder));
    rows.forEach((values, row) => expect(encodeRow(row, context) && [...context]).toEqual(encodeFeatures(encoder, values)));
  });

  it("does not depend on the order of the rows", async () => {
    expect(fitEncoder((await readContent(delimited(rows.toReversed()), { features: FEATURES })).table)).toEqual(encoder);
  });

  it("leaves a uniform feature as it is, and spreads a skewed one in spite of its outlier", () => {
    for (const even of [-0.995, -0.5, 0.3, 0.995]) expect(live({ even })[1]).toBeCloseTo(even, 2);
    const incomes = rows.filter(({ income }) => income !== "").map((values) => live(values)[2]).sort((left, right) => left - right);
    expect(incomes[1_350] - incomes[450]).toBeGreaterThan(0.5);
  });

  it("pools a rare level with unseen ones, and keeps them usable", () => {
    expect(encodedNames(encoder)).toEqual(["constant", "even", "income", "income is blank", "member", "region = north", "region = south"]);
    expect(live({ region: "Narnia" })).toEqual(live({ region: "Atlantis" }));
    expect(live({ region: "Narnia" }).slice(-2)).toEqual([0, 0]);
  });

  it("takes live values as logs spell them, and a blank only where the log had one", () => {
    expect(live({ income: " 2e3", member: "YES", region: " NORTH" })).toEqual(live({}));
    expect(live({ income: null }).slice(2, 4)).toEqual([0, 1]);
    for (const unusable of [{ even: null }, { region: "" }, { member: "maybe" }, { income: "lots" }, { income: NaN }]) expect(live(unusable)).toBeNull();
  });

  it("keeps every entry within [−1, 1] for any log and any value", () => {
    const property = fc.property(fc.float32Array({ noDefaultInfinity: true }), fc.double({ noNaN: true, noDefaultInfinity: true }), (values, x) => {
      const fitted = encoderSchema.parse(fitEncoder({ features: [{ name: "x", type: "number", values }] }));
      return encodeFeatures(fitted, { x }).every((entry) => Math.abs(entry) <= 1);
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });
});

it("selects order statistics as sorting would", () => {
  const property = fc.property(fc.float32Array({ noDefaultInfinity: true }), (values) => {
    const sorted = [...values.filter((value) => !Number.isNaN(value)).sort()].map((value) => value + 0);
    const { count, atRank } = orderStatistics(values);
    expect(Array.from({ length: count }, (_, rank) => atRank(rank))).toEqual(sorted);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});
