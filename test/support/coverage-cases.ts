import { lowerBoundOf } from "@/lib/certify/basis";
import { chooseBasis } from "@/lib/certify/choose-basis";
import { certifyOptionsSchema, type CertifyOptions } from "@/lib/certify/options";
import { planBound } from "@/lib/certify/plan";
import { reweigh } from "@/lib/certify/reweigh";
import { weigh } from "@/lib/certify/weights";
import type { LogTable } from "@/lib/logs/log-table";
import type { LoggingPolicy } from "@/lib/logs/logging-policy";
import type { Random } from "@/lib/numeric/random";
import { isRefusal } from "@/lib/refusal";
import { arms, BY_TIER, policyWith, simulatedLog } from "./simulated-log";

export const LOGS = 2_000;

type ByTier = Record<string, number>;

interface Case {
  rows: number;
  buys: ByTier;
  chance?: ByTier;
  recentMix?: ByTier;
  baseline?: object;
  randomization?: object;
  options?: object;
}

const features = [{ name: "tier", type: "category" }];
const PRICE_MINOR: ByTier = { basic: 2_000, plus: 3_000, pro: 4_000 };
const EVEN: ByTier = { basic: 1 / 3, plus: 1 / 3, pro: 1 / 3 };
const flat = (chance: number) => ({ basic: chance, plus: chance, pro: chance });
const column = { kind: "column", column: "propensity" };
const uniform = { kind: "uniform", share: 0.2, low: -50, high: 50 };
const constant = { kind: "constant", price: 30 };
const unevenArms = arms({ 20: 0.5, 30: 0.3, 40: 0.2 });
const heavy = { basic: 0.9, plus: 0.2, pro: 0.01 };
const typical = { basic: 0.5, plus: 0.3, pro: 0.2 };

/** `buys` and `chance` (of the baseline price) are by tier, so each case's true revenue is a sum of three terms. */
export const COVERAGE_CASES: Record<string, Case> = {
  "one price, 200 rows": { baseline: constant, rows: 200, buys: typical },
  "one price, 1% conversion": { baseline: constant, randomization: uniform, rows: 1_000, buys: flat(0.01) },
  "varying price, 200 rows": { randomization: uniform, rows: 200, buys: typical },
  "varying price, 1% conversion": { rows: 1_500, buys: flat(0.01) },
  "varying price, 95% conversion": { rows: 200, buys: flat(0.95) },
  "propensity column, 200 rows": { randomization: column, rows: 200, buys: typical, chance: typical },
  "propensity column, 1% conversion": { randomization: column, rows: 1_500, buys: flat(0.01), chance: flat(0.7) },
  "weights up to 100": {
    randomization: column,
    rows: 1_000,
    buys: typical,
    chance: heavy,
    options: { weightCap: 100 },
  },
  "weights up to 100, clipped": { randomization: column, rows: 500, buys: typical, chance: heavy },
  "doubly robust, 200 rows": { randomization: unevenArms, rows: 200, buys: flat(0.9) },
  "doubly robust, 1,000 rows": { randomization: unevenArms, rows: 1_000, buys: { basic: 0.95, plus: 0.8, pro: 0.6 } },
  "fitted propensities": { randomization: { kind: "unknown" }, rows: 400, buys: typical, chance: typical },
  "reweighted to 200 recent contexts": {
    rows: 600,
    buys: { basic: 0.1, plus: 0.5, pro: 0.9 },
    recentMix: { basic: 0.6, plus: 0.3, pro: 0.1 },
  },
};

/** R̲0 as `certify` finds it, without the rest of the report. A refusal gives null. */
function boundOrNull(table: LogTable, policy: LoggingPolicy, options: CertifyOptions, recent?: LogTable) {
  try {
    const plan = planBound(table, policy, options);
    const weighted = weigh(plan.offers, plan.design, plan.offers.first, plan.predictors);
    const basis = recent ? reweigh(plan, weighted, recent).basisFor(plan) : chooseBasis(plan, weighted);
    return { method: basis.method, boundMinor: lowerBoundOf(basis) };
  } catch (error) {
    if (isRefusal(error)) return null;
    throw error;
  }
}

export function measureCoverage(name: string) {
  const {
    baseline = BY_TIER,
    randomization = { kind: "none" },
    rows,
    buys,
    chance = EVEN,
    options,
    recentMix,
  } = COVERAGE_CASES[name];
  const policy = policyWith({ features, baseline, randomization });
  const settings = certifyOptionsSchema.parse(options ?? {});
  const mix = recentMix ?? EVEN;
  const truthMinor = Object.entries(mix).reduce(
    (sum, [tier, share]) => sum + share * buys[tier] * (baseline === constant ? 3_000 : PRICE_MINOR[tier]),
    0,
  );
  const recentCustomer = (random: Random) => {
    const place = random();
    return { tier: place < mix.basic ? "basic" : place < 1 - mix.pro ? "plus" : "pro" };
  };
  const tally = { misses: 0, refusals: 0, meanShareOfTruth: 0, methods: {} as Record<string, number> };
  for (let log = 0; log < LOGS; log++) {
    const seed = `${name} ${log}`;
    const table = simulatedLog(policy, {
      rows,
      seed,
      buys: ({ tier }) => buys[tier],
      chance: ({ tier }) => chance[tier],
    });
    const recent = recentMix && simulatedLog(policy, { rows: 200, seed: `${seed} recent`, customer: recentCustomer });
    const result = boundOrNull(table, policy, settings, recent);
    if (!result) {
      tally.refusals++;
      continue;
    }
    if (result.boundMinor > truthMinor) tally.misses++;
    tally.meanShareOfTruth += result.boundMinor / truthMinor / LOGS;
    tally.methods[result.method] = (tally.methods[result.method] ?? 0) + 1;
  }
  return tally;
}
