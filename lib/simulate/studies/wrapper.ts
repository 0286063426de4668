import { formatPercent } from "@/lib/format";
import { meanOf, type Measured, type Totals } from "../measure-run";
import { GIVEAWAY, type GateChoice } from "../protocol";
import { meanPath, meanTotal, overTime, type Figure, type Lab, type StudyResult } from "./study";

const BETAS = [0.01, 0.02, 0.05, 0.1, 0.2];
const USUAL = BETAS.indexOf(0.05);
/** The paper opens with no budget. The reserve needs one, and gets the least that it allows. */
const RULES: Record<string, Omit<GateChoice, "beta">> = {
  "As printed": { rule: "printed", allowance: 0 },
  "With the reserve": { rule: "reserve", allowance: "least" },
  "No gate": { rule: "off", allowance: 0 },
};

type Sweep = { label: string; byBeta: Measured[][] }[];

export function wrapperStudy(lab: Lab): StudyResult {
  lab.expect(2 * 3 * BETAS.length * lab.protocol.rounds);
  const sweep = (changes: object): Sweep =>
    Object.entries(RULES).map(([label, rule]) => ({
      label,
      byBeta: BETAS.map((beta) => lab.run(`${label}, β = ${beta}`, { ...changes, gate: { ...rule, beta } })),
    }));
  const learning = sweep({});
  // Without a gate this learner simply loses everything, which would flatten the other lines.
  const hostile = sweep({ pricer: GIVEAWAY }).slice(0, 2);

  const overBeta = (
    title: string,
    description: string,
    y: Figure["y"],
    arms: Sweep,
    value: (runs: Measured[]) => number,
  ): Figure => ({
    title,
    description,
    plot: "line",
    x: { label: "Slack β", values: BETAS.map((beta) => formatPercent(beta)) },
    y,
    series: arms.map(({ label, byBeta }) => ({ label, values: byBeta.map(value) })),
  });
  const budget = { label: "Least budget", unit: "number" } as const;
  const leastBudget = (runs: Measured[]) => lab.money(meanTotal(runs, (totals) => totals.lowestBudgetMinor));
  const forcedShare = (runs: Measured[]) => meanTotal(runs, (totals) => totals.forced / totals.rounds);
  const lift = (runs: Measured[]) => meanTotal(runs, (totals) => totals.revenueMinor / totals.baselineMinor - 1);
  const shortfall = (totals: Totals) => lab.money(totals.openingBudgetMinor - totals.lowestBudgetMinor);
  const brokenShare = (arms: Sweep, rule: number) =>
    formatPercent(
      meanOf(arms[rule].byBeta.flat(), (run) => Number(run.totals.lowestBudgetMinor < 0)),
      0,
    );
  const reserve = learning[1].byBeta[USUAL];

  return {
    finding:
      `Against a learner that earns nothing, the floor broke in ${brokenShare(hostile, 0)} of runs under the paper’s rule ` +
      `and ${brokenShare(hostile, 1)} with the reserve. For the real learner at β = 5%, the reserve forced ` +
      `${formatPercent(forcedShare(reserve))} of quotes, and revenue against the baseline was ${formatPercent(lift(reserve))}.`,
    figures: [
      overBeta(
        "Least budget",
        "Below zero, the floor was broken. The reserve opens with the least allowance.",
        budget,
        learning,
        leastBudget,
      ),
      overBeta(
        "Forced baseline plays",
        "The price of the protection.",
        { label: "Quotes forced", unit: "percent" },
        learning,
        forcedShare,
      ),
      overBeta(
        "Revenue against the baseline",
        "What is left of the learner’s gain.",
        { label: "Lift", unit: "percent" },
        learning,
        lift,
      ),
      overTime(
        {
          title: "Shortfall at β = 5%",
          description: "The furthest that revenue has yet been below (1 − β)·R̲₀ a quote, before any allowance.",
          y: { label: "Deepest shortfall", unit: "number" },
        },
        Object.fromEntries(learning.map(({ label, byBeta }) => [label, byBeta[USUAL]])),
        (runs) => meanPath(runs, shortfall),
      ),
      overBeta(
        "Least budget, for a learner that earns nothing",
        "The promise has to hold whatever the learner does.",
        budget,
        hostile,
        leastBudget,
      ),
    ],
  };
}
