import { assess } from "@/lib/certify/certify";
import { diagnose } from "@/lib/certify/diagnose";
import { anyTier, arms, BY_TIER, policyWith, simulatedLog } from "@/test/support/simulated-log";

// Usage: bench/certify.ts [rows] [policy]. Times the arithmetic alone, on a table that is already in memory.
const [rows = "1000000", only] = process.argv.slice(2);

const POLICIES = {
  none: { kind: "none" },
  uniform: { kind: "uniform", share: 0.05, low: 10, high: 50 },
  arms: arms({ 20: 0.5, 30: 0.3, 40: 0.2 }),
  column: { kind: "column", column: "propensity" },
  unknown: { kind: "unknown" },
};
const NUMBERS = ["size", "age", "spend", "visits"];
const features = [{ name: "tier", type: "category" }, ...NUMBERS.map((name) => ({ name, type: "number" }))];

function cpuSeconds<Result>(work: () => Result): [string, Result] {
  const before = process.cpuUsage();
  const result = work();
  const { user, system } = process.cpuUsage(before);
  return [((user + system) / 1e6).toFixed(2), result];
}

for (const [name, randomization] of Object.entries(POLICIES).filter(([key]) => key === (only ?? key))) {
  const policy = policyWith({ features, baseline: BY_TIER, randomization });
  const table = simulatedLog(policy, {
    rows: Number(rows),
    customer: (random) => ({
      tier: anyTier(random),
      size: random(),
      age: random(),
      spend: random(),
      visits: random(),
    }),
    chance: ({ size }) => 0.2 + 0.6 * size,
    buys: ({ size, priceMinor }) => 0.9 - priceMinor / 10_000 + 0.2 * size,
  });
  const tableMb = process.memoryUsage.rss() / 1e6;
  const [certifying, { report, offers }] = cpuSeconds(() => assess(table, policy, {}));
  const [diagnosing] = cpuSeconds(() => diagnose(offers, report));
  const memory = only ? `, peak ${Math.round(process.resourceUsage().maxRSS / 1e3 - tableMb)} MB over the table` : "";
  console.log(`${name}: ${report.method}, certify ${certifying} s, diagnostics ${diagnosing} s of CPU${memory}`);
}
