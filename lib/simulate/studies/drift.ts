import { formatPercent } from "@/lib/format";
import { marketWorld } from "../market-world";
import type { Measured } from "../measure-run";
import { lostMinor, meanPath, overTime, type Figure, type Lab, type StudyResult } from "./study";

const DRIFTS = [
  { kind: "parameter", size: 0.25, name: "Parameter drift", what: "valuations fall and each slope moves by a quarter" },
  { kind: "context", size: 0.5, name: "Context shift", what: "every feature crowds into the top half of its range" },
] as const;

/** Regret within each stretch of the path, where a running total would hide a recovery. */
function recentRegret(runs: Measured[]): number[] {
  const gains = (totals: number[]) => totals.map((total, point) => total - (totals[point - 1] ?? 0));
  const best = gains(meanPath(runs, (totals) => totals.bestMinor));
  return gains(meanPath(runs, lostMinor)).map((lost, point) => lost / best[point]);
}

export function driftStudy(lab: Lab): StudyResult {
  const { rounds } = lab.protocol;
  lab.expect(3 * DRIFTS.length * rounds);
  const findings: string[] = [];
  const figures: Figure[] = [];
  for (const { kind, size, name, what } of DRIFTS) {
    const world = marketWorld(lab.market, { kind, size, atRound: rounds / 2 });
    const arms = { "Cold start": lab.run(name, { cold: true }, world), "Warm start": lab.run(name, {}, world) };
    const gated = lab.run(name, { gate: { rule: "reserve", beta: 0.05, allowance: "suggested" } }, world);
    const after = recentRegret(arms["Warm start"]).filter((_, point, all) => point >= all.length / 2);
    const [worst, last] = [Math.max(...after), after[after.length - 1]].map((share) => formatPercent(share));
    findings.push(
      `After the ${name.toLowerCase()}, the warm learner’s regret peaked at ${worst} and ended at ${last}.`,
    );
    figures.push(
      overTime(
        { title: `${name}: regret`, description: `Halfway, ${what}.`, y: { label: "Recent regret", unit: "percent" } },
        arms,
        recentRegret,
      ),
      overTime(
        {
          title: `${name}: the budget`,
          description: "With the reserve at β = 5%. The promise holds only while the baseline earns what it did.",
          y: { label: "Budget", unit: "number" },
        },
        { "Warm start": gated },
        (runs) => meanPath(runs, (totals) => lab.money(totals.budgetMinor)),
      ),
    );
  }
  return { finding: findings.join(" "), figures };
}
