import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { assess, certify } from "@/lib/certify/certify";
import { diagnose } from "@/lib/certify/diagnose";
import { fileOfBytes } from "@/lib/logs/formats/sheet";
import { loggingPolicySchema } from "@/lib/logs/logging-policy";
import { readLog } from "@/lib/logs/read-log";

const shared = (name: string) => readFileSync(`../shared/data/${name}`, "utf8");
const policyOf = (name: string) => JSON.parse(shared(`${name}.policy.json`));

async function read(csv: string, declared: object) {
  const policy = loggingPolicySchema.parse(declared);
  return [(await readLog(fileOfBytes(Buffer.from(csv)), policy)).table, policy] as const;
}

test("loans.csv has the known estimates, and R̲0 between 0.60 and 0.65", async () => {
  const { report, offers } = assess(...(await read(shared("loans.csv"), policyOf("loans"))), {});
  const { rows, estimators, propensities, lowerBoundMinor, radiusMinor, estimateMinor } = report;
  expect(rows).toMatchObject({ used: 53_810, atBaseline: 1_912 });
  for (const minor of [estimateMinor, estimators.ips.valueMinor, estimators.snips.valueMinor])
    expect(minor / 100).toBeCloseTo(0.789322, 6);
  expect(estimators.ips.errorMinor / 100).toBeCloseTo(0.0663, 4);
  expect(propensities).toMatchObject({
    source: "supplied-estimate",
    gamma: 1,
    largestWeight: expect.closeTo(33.19, 2),
  });
  expect(lowerBoundMinor).toBeGreaterThan(60);
  expect(lowerBoundMinor).toBeLessThan(65);
  expect(radiusMinor / estimateMinor).toBeLessThan(0.25);

  // One more point of rate costs about 0.3 points of applications. Ignoring risk and wave would triple that.
  const { curve } = diagnose(offers, report).demand;
  const [low, high] = [curve[0], curve.find(({ priceMinor }) => priceMinor >= 1_150)];
  const pointsLost = (100 * (low.chance - high.chance)) / ((high.priceMinor - low.priceMinor) / 100);
  expect(pointsLost).toBeGreaterThan(0.15);
  expect(pointsLost).toBeLessThan(0.45);
});

test("sorting loans.csv does not change its certificate", async () => {
  const [header, ...lines] = shared("loans.csv").trim().split(/\r?\n/);
  const sorted = [header, ...lines.sort().reverse()].join("\n");
  expect(certify(...(await read(sorted, policyOf("loans"))))).toEqual(
    certify(...(await read(shared("loans.csv"), policyOf("loans")))),
  );
});

test("without its propensities, loans.csv gets a like estimate and a more cautious bound", async () => {
  const report = certify(
    ...(await read(shared("loans.csv"), { ...policyOf("loans"), randomization: { kind: "unknown" } })),
  );
  expect(Math.abs(report.estimateMinor - 78.9)).toBeLessThan(6.6);
  expect(report.lowerBoundMinor).toBeLessThan(60);
});

test("park.csv earns 12.293 an offer, and at least 9.582", async () => {
  const report = certify(...(await read(shared("park.csv"), policyOf("park"))));
  expect(report).toMatchObject({ method: "clopper-pearson", rows: { used: 312, atBaseline: 82, baselineSales: 42 } });
  expect(report.estimateMinor / 100).toBeCloseTo(12.293, 3);
  expect(report.lowerBoundMinor / 100).toBeCloseTo(9.582, 3);
});

test("bednets.csv is refused at every baseline, naming the villages that never saw it", async () => {
  const rows = shared("bednets.csv")
    .trim()
    .split(/\r?\n/)
    .slice(1)
    .map((line) => line.split(",").map(Number));
  for (const price of new Set(rows.map(([, offered]) => offered))) {
    const unseen = [1, 2, 3, 4, 5, 6].filter((village) => !rows.some((row) => row[0] === village && row[1] === price));
    const log = await read(shared("bednets.csv"), {
      currency: "KES",
      priceColumn: "price",
      outcomeColumn: "bought",
      baseline: { kind: "constant", price },
      randomization: { kind: "column", column: "propensity_est", estimated: true, strata: ["village"] },
    });
    expect(() => certify(...log)).toThrow(`where ${unseen.map((village) => `village = ${village}`).join("; ")}.`);
  }
});
