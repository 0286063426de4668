import { describe, expect, it } from "vitest";
import { csvFile } from "@/lib/csv";
import { delimited, readContent } from "../support/log-files";

const PROPENSITY = {
  randomization: { kind: "column", column: "chance" },
  features: [{ name: "income", type: "number" }],
};
const good = Array.from({ length: 4_000 }, (_, row) => ({
  price: row % 10 < 1 ? 30 : 25,
  bought: Number(row % 7 < 2),
  chance: 0.5,
  income: row,
}));
const withRows = (change) => delimited(good.map((row, index) => ({ ...row, ...change(row, index) })));

describe("a bad row", () => {
  it("is counted and named with its cause, so that used and rejected add up", async () => {
    const bad = [
      { chance: -0.69 },
      { chance: 0 },
      { chance: 1e-12 },
      { chance: 1.2 },
      { bought: 2 },
      { price: -39 },
      { income: "12,5,x" },
      { income: 1e39 },
    ];
    const { table, rejected, blocker } = await readContent(
      withRows((_, row) => bad[row - 1]),
      PROPENSITY,
    );
    expect(rejected.kept.map(({ row, reason }) => `${row}: ${reason}`)).toEqual([
      '3: chance is not a probability above 0 and at most 1: "-0.69"',
      '4: chance is not a probability above 0 and at most 1: "0"',
      '5: chance is a probability below one in a million: "1e-12"',
      '6: chance is not a probability above 0 and at most 1: "1.2"',
      '7: bought is not a yes or a no: "2"',
      '8: price is negative: "-39"',
      "9: the row has more cells than the header",
      '10: income is not a number: "1e+39"',
    ]);
    expect([table.count + rejected.count, blocker]).toEqual([good.length, null]);
  });

  it("cannot come from the outcome being mapped as the propensity, which is refused by name", async () => {
    const randomization = { kind: "column", column: "bought" };
    await expect(async () => readContent(delimited(good), { randomization })).rejects.toThrow(/bought.*the outcome/);
  });

  it("may have a negative price only within a symmetric draw", async () => {
    const randomization = { kind: "uniform", share: 0.5, low: -50, high: 50 };
    const { table, rejected } = await readContent("price,bought\n-39,1\n-51,1\n30,0\n", { randomization });
    expect([[...table.priceMinor], rejected.kept[0].reason]).toEqual([
      [-3_900, 3_000],
      'price is below the lowest draw: "-51"',
    ]);
  });

  it.each([
    [{ kind: "table", feature: "plan", prices: { Basic: 10, PRO: 20 } }, [1_000, 2_000], "no price for this plan"],
    [
      { kind: "linear", intercept: 5, slopes: { seats: 2.5 }, highest: 20 },
      [750, 1_500],
      "outside 0 to the declared highest",
    ],
    [{ kind: "column", column: "list", highest: 20 }, [900, 1_900], "outside 0 to the declared highest"],
  ])("is one with no baseline price under %j", async (baseline, prices, cause) => {
    const features = [
      { name: "plan", type: "category" },
      { name: "seats", type: "number" },
    ];
    const log = await readContent("price,bought,plan,seats,list\n9,1,basic,1,9\n9,0,Pro,4,19\n9,0,team,9,21\n", {
      baseline,
      features,
    });
    expect([...log.table.baselineMinor]).toEqual(prices);
    expect(log.rejected.causes).toEqual([{ cause: expect.stringContaining(cause), rows: 1, firstRow: 4 }]);
  });
});

describe("rejections block a certificate", () => {
  it.each([
    [
      "when a column turns to text at row 2,000",
      (_, row) => row >= 1_998 && { income: "high" },
      "from row 2000: income is not a number",
    ],
    ["when refusals were left blank", ({ bought }) => !bought && { bought: "" }, "bought is blank"],
    [
      "when a copy of the outcome is read as the propensity",
      ({ bought }) => ({ chance: bought }),
      "chance is not a probability",
    ],
    [
      "when they are few, but all refusals",
      ({ bought }, row) => !bought && row < 200 && { income: "x" },
      "share of offers bought",
    ],
    [
      "when they are fewer, but all refusals at the baseline price",
      ({ bought, price }, row) => !bought && price === 30 && row < 400 && { income: "x" },
      "what the baseline price earns",
    ],
  ])("%s", async (_, change, cause) => {
    expect((await readContent(withRows(change), PROPENSITY)).blocker).toContain(cause);
  });

  it("when they sell as often as the rest, but at a lower baseline price", async () => {
    const rows = good.map(({ bought }, row) =>
      row % 25
        ? { plan: "pro", price: 100, seats: 1, bought }
        : { plan: "student", price: 5, seats: "unlimited", bought },
    );
    const features = [
      { name: "plan", type: "category" },
      { name: "seats", type: "number" },
    ];
    const baseline = { kind: "table", feature: "plan", prices: { student: 5, pro: 100 } };
    expect((await readContent(delimited(rows), { baseline, features })).blocker).toContain(
      "what the baseline price earns",
    );
  });

  it("when they are like all offers, but unlike first ones", async () => {
    const rows = good.map((_, row) => ({
      id: `c${row >> 1}`,
      price: 30,
      bought: row % 2 ? 0 : Number(row % 20 > 0),
      income: row % 20 === 0 && row < 1_600 ? "x" : row % 20 === 2 && row < 1_200 ? "x" : 1,
    }));
    const policy = { customerColumn: "id", inTimeOrder: true, features: PROPENSITY.features };
    expect((await readContent(delimited(rows), policy)).blocker).toContain("on first offers");
  });

  it("when they have no time, and so put many a sale's place as a first offer in doubt", async () => {
    const firsts = good.map(({ bought }, row) => ({ id: `c${row}`, day: "2026-01-01", price: 30, bought }));
    const repeats = firsts
      .filter(({ bought }) => bought)
      .slice(0, 70)
      .map((offer, row) => ({ ...offer, day: "", bought: Number(row % 7 < 2) }));
    const { blocker } = await readContent(delimited([...firsts, ...repeats]), {
      customerColumn: "id",
      timeColumn: "day",
    });
    expect(blocker).toContain("on first offers");
  });

  it("but not when as many are like the other rows", async () => {
    const log = await readContent(
      withRows((_, row) => row < 140 && { income: "x" }),
      PROPENSITY,
    );
    expect([log.rejected.count, log.blocker]).toEqual([140, null]);
  });
});

it("names the option that gives outcomes their meaning", async () => {
  await expect(readContent("price,bought\n30,won?\n")).rejects.toThrow("outcomeValues");
});

it("refuses a file of orders, with or without an outcome column", async () => {
  await expect(readContent("price,bought\n30,1\n25,1\n")).rejects.toThrow("A list of orders cannot be certified");
  await expect(readContent("order,price\n1,30\n2,25\n")).rejects.toThrow("A list of orders cannot be certified");
});

it("writes CSV in which no text runs as a formula", () => {
  const rows = [["=1+1", "+SUM(A1)", "@x", "-2+3", " =x", "=a\nb", "-39.5", -39, 'say "hi"']];
  expect(csvFile(["=name"], rows)).toBe(
    `\ufeff"'=name"\r\n"'=1+1","'+SUM(A1)","'@x","'-2+3","' =x","'=a\nb",-39.5,-39,"say ""hi"""\r\n`,
  );
});

it("takes a propensity that is a rounding error short of the declared least for that least", async () => {
  const randomization = { ...PROPENSITY.randomization, leastChance: 0.1 };
  const { table } = await readContent(`price,bought,chance\n30,0,${1 - 0.9}\n30,1,0.099\n`, { randomization });
  expect([...table.propensity]).toEqual([0.1, 0.099]);
});
