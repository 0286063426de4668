import fc from "fast-check";
import { expect, test } from "vitest";
import { anytimeInterval } from "@/lib/monitor/anytime-bound";
import { customersToVerdict, measureLift } from "@/lib/monitor/lift";
import { splitRevenueChange } from "@/lib/monitor/revenue-split";
import { seededRandom } from "@/lib/numeric/random";
import { measured, median, monitoredMarket } from "../support/monitored-market";

const better = {
  holdoutShare: 0.05,
  baseline: { priceMinor: 3000, chance: 0.84 },
  treated: { priceMinor: 4000, chance: 0.7 },
  certifiedShare: 0.99,
};

test("the one-sided radius on 16,000 sales and 4,000 refusals at 30 is at most 0.32", () => {
  const random = seededRandom("radius");
  const radii = Array.from({ length: 100 }, () => {
    // The first 200 rows of each shuffle stand in for the certificate: they set the centre and are not counted.
    let [rows, sales] = [20_000, 16_000];
    while (rows > 19_800) if (random() < sales / rows--) sales--;
    const centre = (30 * (16_000 - sales)) / 200;
    const moments = { count: rows, sum: 30 * sales, squares: 900 * sales, lowest: 0, highest: 100 };
    return 24 - anytimeInterval(moments, centre, Math.sqrt(centre * (30 - centre)), 0.05)[0];
  });
  expect(measured("median radius", median(radii))).toBeLessThanOrEqual(0.32);
  expect(Math.min(...radii)).toBeGreaterThan(0.168);
});

test("the interval covers a true lift at every reading, and finds it", () => {
  const random = seededRandom("cover");
  let [missed, found] = [0, 0];
  for (let run = 0; run < 100; run++) {
    const { cohort, admit } = monitoredMarket(better, random);
    const lifts = Array.from({ length: 10 }, () => (admit(1_000), measureLift([cohort])!));
    if (lifts.some(({ lowMinor, highMinor }) => lowMinor > 280 || highMinor < 280)) missed++;
    if (lifts.at(-1)!.verdict === "better") found++;
  }
  expect(missed).toBeLessThanOrEqual(5);
  expect(found).toBeGreaterThanOrEqual(90);
});

test("refusers who return do not turn a loss per customer into a gain", () => {
  // Per quote the treated arm earns 6% more, but nearly every refuser of the baseline buys on a later visit.
  const losing = { ...better, treated: { priceMinor: 2700, chance: 0.99 }, refuserReturns: 0.95 };
  const { cohort, admit } = monitoredMarket(losing, seededRandom("return"));
  admit(20_000);
  expect(losing.treated.priceMinor * losing.treated.chance).toBeGreaterThan(3000 * 0.84);
  expect(measureLift([cohort])).toMatchObject({ verdict: "worse", liftMinor: expect.closeTo(-272, -2) });
});

test("the time left is the growth at which the same results give a verdict", () => {
  const sums = (customers: number, priceMinor: number, chance: number) => ({
    customers,
    revenueMinor: customers * chance * priceMinor,
    squares: customers * chance * priceMinor ** 2,
  });
  const { cohort } = monitoredMarket(better, seededRandom(1));
  const at = (customers: number, chance = 0.7) => [
    { ...cohort, treated: sums(0.95 * customers, 4000, chance), holdout: sums(0.05 * customers, 3000, 0.84) },
  ];
  const needed = 500 + customersToVerdict(at(500))!;
  expect(measureLift(at(needed * 0.98))!.verdict).toBe("unclear");
  expect(measureLift(at(needed * 1.02))!.verdict).toBe("better");
  expect(customersToVerdict(at(500, 0.63))).toBeNull();
});

test("any counts give a finite interval round the estimate, or no result", () => {
  const arm = (priceMinor: number) =>
    fc.tuple(fc.nat(1e8), fc.constantFrom(0, 0.03, 0.5, 1)).map(([customers, chance]) => {
      const sales = Math.floor(customers * chance);
      return { customers, revenueMinor: sales * priceMinor, squares: sales * priceMinor ** 2 };
    });
  const { cohort } = monitoredMarket(better, seededRandom(1));
  const property = fc.property(arm(4000), arm(3000), (treated, holdout) => {
    const lift = measureLift([{ ...cohort, treated, holdout }]);
    if (!lift) return treated.customers === 0 || holdout.customers === 0;
    return (
      Number.isFinite(lift.lowMinor + lift.highMinor) &&
      lift.lowMinor <= lift.liftMinor &&
      lift.liftMinor <= lift.highMinor
    );
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("a change in revenue splits into parts that add up, and a factor that did not move gets none", () => {
  const period = fc
    .tuple(fc.integer({ min: 1, max: 1e5 }), fc.nat(100), fc.nat(1e4))
    .map(([quotes, percent, price]) => {
      const sales = Math.floor((quotes * percent) / 100);
      return { quotes, sales, revenueMinor: sales * price };
    });
  const property = fc.property(period, period, (earlier, later) => {
    const total = splitRevenueChange(earlier, later)!.reduce((sum, part) => sum + part.effectMinor, 0);
    expect(total).toBeCloseTo(later.revenueMinor - earlier.revenueMinor, 2);
  });
  fc.assert(property, { seed: 1 });
  const parts = splitRevenueChange(
    { quotes: 100, sales: 50, revenueMinor: 500 },
    { quotes: 200, sales: 100, revenueMinor: 1500 },
  );
  expect(parts!.map((part) => Math.round(part.effectMinor))).toEqual([625, 0, 375]);
});
