import { expect, test } from "vitest";
import { HOUR_MS } from "@/lib/durations";
import { openBudget } from "@/lib/engine/budget";
import { encodeFeatures } from "@/lib/engine/encoder";
import { floorTerms } from "@/lib/engine/reserve";
import { isQuiet, observeArrivals, openArrivals } from "@/lib/monitor/arrivals";
import { observeBaseline, openChangeDetector } from "@/lib/monitor/change-detector";
import { countContext, emptyCells, encoderOf, observeContexts, openDrift } from "@/lib/monitor/context-drift";
import { observeAssignments, observeBudget, openEvidence } from "@/lib/monitor/evidence";
import { hasRatioMismatch } from "@/lib/monitor/sample-ratio";
import { seededRandom } from "@/lib/numeric/random";
import { measured, median, monitoredMarket } from "../support/monitored-market";

const shop = {
  holdoutShare: 0.05,
  baseline: { priceMinor: 3000, chance: 0.84 },
  treated: { priceMinor: 4000, chance: 0.7 },
  certifiedShare: 0.99,
  refuserReturns: 0.5,
};

test.each([0, 10_000, 1e6, 1e12])(
  "a 20% fall is caught within 500 baseline quotes after %d healthy ones",
  (history) => {
    const random = seededRandom(history);
    const certified = { lowerBoundMinor: 2490, highestBaselineMinor: 3000 };
    const delays = Array.from({ length: 1_000 }, () => {
      // History reaches the detector only through its count. Empty sums are the least helpful that it can leave.
      const detector = openChangeDetector(history);
      let quotes = 1;
      while (!observeBaseline(detector, certified, random() < 0.8 * 0.84 ? 3000 : 0)) quotes++;
      return quotes;
    });
    const caught = delays.filter((quotes) => quotes <= 500).length;
    measured(`fall after ${history}`, { caught, median: median(delays) });
    expect(caught).toBeGreaterThanOrEqual(900);
  },
);

test.each([
  ["84% buying", shop, 100],
  [
    "3% buying",
    { ...shop, baseline: { priceMinor: 5900, chance: 0.03 }, treated: { priceMinor: 4000, chance: 0.08 } },
    800,
  ],
])("silence is named as silence and never as a stale certificate: %s", (name, scenario, limit) => {
  const random = seededRandom(name);
  const delays = Array.from({ length: 50 }, () => {
    const { evidence, admit } = monitoredMarket(scenario, random);
    admit(3_000);
    let customers = 0;
    for (; !evidence.outage; customers++) admit(1, 0);
    admit(2_000, 0);
    expect(evidence.outage.untilMs).toBeNull();
    admit(500);
    expect(evidence).toMatchObject({ shortfall: null, outage: { untilMs: expect.any(Number) } });
    return customers;
  });
  expect(measured(`silence, ${name}`, median(delays))).toBeLessThan(limit);
});

test("a fall in demand is a stale certificate, and a learner that sells nothing is not an outage", () => {
  const falling = monitoredMarket(shop, seededRandom(1));
  falling.admit(5_000);
  falling.admit(20_000, 0.8);
  expect(falling.evidence.outage).toBeNull();
  expect(falling.evidence.shortfall!.revenueMinor / falling.evidence.shortfall!.quotes).toBeLessThan(2200);

  const useless = monitoredMarket({ ...shop, treated: { priceMinor: 9000, chance: 0 } }, seededRandom(2));
  useless.admit(20_000);
  expect(useless.evidence).toMatchObject({ outage: null, shortfall: null });
});

test("a 95/5 split of millions raises no sample-ratio alarm, and an empty or lopsided arm does", () => {
  expect(hasRatioMismatch(9_501_500, 498_500, 0.05)).toBe(false);
  expect(hasRatioMismatch(0, 0, 0.05)).toBe(false);
  expect(hasRatioMismatch(200, 0, 0.05)).toBe(true);
  expect(hasRatioMismatch(0, 10, 0.05)).toBe(true);
  expect(hasRatioMismatch(9_510_000, 490_000, 0.05)).toBe(true);
});

test("overdue purchases are noticed, except in a shop that always reports once a day", () => {
  const run = (reportsEveryHours: number, silentHours: number, idleHours = 0) => {
    const arrivals = openArrivals(-idleHours * HOUR_MS);
    let hour = 0;
    while (++hour <= 72)
      observeArrivals(arrivals, 100, hour % reportsEveryHours ? 0 : 50 * reportsEveryHours, hour * HOUR_MS);
    for (; hour <= 72 + silentHours; hour++) observeArrivals(arrivals, 100, 0, hour * HOUR_MS);
    return isQuiet(arrivals, hour * HOUR_MS);
  };
  expect([run(1, 1), run(1, 4), run(24, 30), run(24, 80)]).toEqual([false, true, false, true]);
  expect(run(1, 4, 72), "Checkout was connected three days after the start").toBe(true);
});

test("a broken floor is this revision's only if it falls further than it had", () => {
  const budget = { ...openBudget(floorTerms(2490, 3000, 0.05, 0.05), 500_000), lowestHeadroomMinor: -900 };
  const evidence = openEvidence();
  for (const inheritsOpenQuotes of [true, false, false]) observeBudget(evidence, budget, inheritsOpenQuotes);
  expect(evidence).toMatchObject({ breached: false, lowBudget: false });
  observeAssignments(evidence, 3_000, 150, 2_900);
  observeBudget(evidence, { ...budget, lowestHeadroomMinor: -901 }, false);
  expect(evidence).toMatchObject({ breached: true, lowBudget: true });
});

const size = { name: "size", type: "number", low: 0, high: 10, blanks: false };
const region = { name: "region", type: "category", levels: ["north", "south"], blanks: false };

function driftOf(random, live, featureClass = "personal") {
  const logged = () => ({ size: 10 * random(), region: random() < 0.3 ? "North" : "South" });
  const features = [size, region];
  const cells = features.map(emptyCells);
  for (let row = 0; row < 2_000; row++)
    features.forEach((feature, at) => countContext(cells[at], feature, encodeFeatures(encoderOf(feature), logged())));
  const drift = openDrift(cells, 0);
  const terms = {
    encoder: { version: 1, features },
    features: features.map(({ name }) => ({ name, class: featureClass })),
  };
  observeContexts(
    drift,
    terms,
    Array.from({ length: 1_000 }, () => ({ ...logged(), ...live?.() })),
    HOUR_MS,
  );
  return drift.features.flatMap(({ shift }) => shift ?? []);
}

test("contexts like the log's raise nothing, and a shift names its feature", () => {
  const random = seededRandom("drift");
  expect(Array.from({ length: 100 }, () => driftOf(random, null)).flat()).toEqual([]);
  expect(driftOf(random, () => ({ size: 3 + 7 * random() }))).toMatchObject([
    { group: "size is below 3", liveShare: 0 },
  ]);
  expect(driftOf(random, () => ({ region: "N" }))).toMatchObject([{ group: "region is blank or unknown" }]);
  expect(driftOf(random, () => ({ region: "north" }), "market")).toEqual([]);
});
