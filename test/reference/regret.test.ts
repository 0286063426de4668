import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { BENCHMARK } from "@/lib/simulate/protocol";
import { scoreMarket } from "@/lib/simulate/score-market";
import { valuationsWorld } from "@/lib/simulate/valuations-world";

const TARGETS = {
  textbook: 0.45,
  wide: 0.15,
  "two-crowds": 1.7,
  corridor: 0.1,
  "rare-buyers": 1.8,
  multiplicative: 0.35,
  "near-optimal": 0.55,
};

test("`floorline simulate` meets each benchmark market's target", () => {
  const command = ["dist/cli.js", "simulate", "--markets", "../shared/markets.json", "--seeds", "10", "--json"];
  const scores = JSON.parse(execFileSync(process.execPath, command, { encoding: "utf8" }));
  expect(scores.map((score) => score.market)).toEqual(Object.keys(TARGETS));
  for (const { market, regretPercent } of scores) expect(regretPercent, market).toBeLessThanOrEqual(TARGETS[market]);
  expect(scores[0].baselineRegretPercent).toBeCloseTo(11.3, 1);
});

test("regret on real cookstove valuations is at most 1.5%", () => {
  const { data } = Papa.parse(readFileSync("../shared/data/cookstoves.csv", "utf8"), {
    header: true,
    skipEmptyLines: true,
  });
  const valuationsMinor = data.map((row) => Math.round(100 * Number(row.true_wtp)));
  const world = valuationsWorld(valuationsMinor, { lowestMinor: 500, highestMinor: 3_500, stepMinor: 100 }, 1_200);
  expect(scoreMarket(world, BENCHMARK, 10).regretPercent).toBeLessThanOrEqual(1.5);
});
