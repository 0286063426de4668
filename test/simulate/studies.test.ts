import Papa from "papaparse";
import { expect, test } from "vitest";
import { marketLadder, marketSchema } from "@/lib/simulate/market";
import { horizonStudy, slopeOf } from "@/lib/simulate/studies/horizon";
import { runStudy, studyCsv } from "@/lib/simulate/studies/run-study";
import { STUDIES, studySettingsSchema } from "@/lib/simulate/studies/settings";
import { openLab } from "@/lib/simulate/studies/study";
import { exampleMarket } from "@/lib/simulate/example-markets";

const small = (kind) =>
  studySettingsSchema.parse({ kind, learner: "classic", logRows: 4_000, rounds: 2_000, seeds: 1 });

test.each(Object.keys(STUDIES).filter((kind) => kind !== "horizon"))(
  "the %s study fills its figures, and its CSV has every point",
  (kind) => {
    const shares = [];
    const result = runStudy(small(kind), (share) => shares.push(share));
    const points = result.figures.flatMap(({ series }) => series.flatMap(({ values }) => values));
    expect(points.every(Number.isFinite)).toBe(true);
    expect(result.finding).not.toMatch(/—|NaN|undefined/);
    for (const { x, series } of result.figures)
      for (const { values } of series) expect(values).toHaveLength(x.values.length);
    expect(
      Papa.parse(studyCsv(result), { header: true, skipEmptyLines: true }).data.map((row) => Number(row.y)),
    ).toEqual(points.map((value) => value + 0));
    expect(shares).toEqual(shares.toSorted((a, b) => a - b));
    expect(shares.at(-1)).toBeLessThan(1);
  },
);

test("given only the demand half, the classic learner draws as often as from cold", () => {
  const [cold, valuation, demand] = runStudy(small("ablations")).figures[1].series.map(({ values }) => values.at(-1));
  expect(demand).toBe(cold);
  expect(valuation).toBeLessThan(cold);
});

test("the theory's constants draw every price, so regret is linear in T", () => {
  const lab = openLab({ ...small("horizon"), learner: "theory" }, () => {});
  const [cold] = horizonStudy(lab, [1_000, 10_000]).figures[0].series;
  expect(slopeOf(cold.values.map((y, x) => ({ x, y })))).toBeCloseTo(1, 1);
});

test("a market's corridor keeps its exact prices at any scale, and a wrong one is refused by name", () => {
  expect(marketLadder({ floor: 0.002, ceiling: 0.05, step: 0.001 })).toEqual({
    lowestMinor: 200,
    highestMinor: 5_000,
    stepMinor: 100,
  });
  const pathOf = (changes) => marketSchema.safeParse({ ...exampleMarket("textbook"), ...changes }).error.issues[0].path;
  expect(pathOf({ floor: 200 })).toEqual(["ceiling"]);
  expect(pathOf({ step: 0.001 })).toEqual(["step"]);
  expect(pathOf({ noise: [{ weight: 0.5, shape: "uniform", centre: 0, width: 1 }] })).toEqual(["noise"]);
});
