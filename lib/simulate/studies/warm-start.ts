import { identity } from "@/lib/numeric/matrix";
import type { ClassicModel } from "@/lib/engine/learners/classic";
import type { TrainingRows } from "@/lib/engine/learners/contract";
import { fitClassic } from "@/lib/engine/learners/fit-classic";
import { formatNumber, formatPercent } from "@/lib/format";
import type { Measured } from "../measure-run";
import { STUDY_LEARNERS } from "./settings";
import { lostMinor, lostShare, meanPath, meanTotal, overTime, type Figure, type Lab, type StudyResult } from "./study";

function regretAndDraws(lab: Lab, arms: Record<string, Measured[]>): Figure[] {
  const regret = {
    title: "Cumulative regret",
    description: "Expected revenue lost against the best price for each visitor.",
    y: { label: "Revenue lost", unit: "number" },
  } as const;
  const draws = {
    title: "Valuation rounds",
    description: "The running count of prices drawn at random.",
    y: { label: "Random prices", unit: "number" },
  } as const;
  return [
    overTime(regret, arms, (runs) => meanPath(runs, (totals) => lab.money(lostMinor(totals)))),
    overTime(draws, arms, (runs) => meanPath(runs, (totals) => totals.draws)),
  ];
}

const regretOf = (runs: Measured[]) => formatPercent(meanTotal(runs, lostShare), 2);
const drawsOf = (runs: Measured[]) =>
  formatNumber(
    meanTotal(runs, (totals) => totals.draws),
    0,
  );

export function warmStartStudy(lab: Lab): StudyResult {
  lab.expect(2 * lab.protocol.rounds);
  const [cold, warm] = [lab.run("Cold start", { cold: true }), lab.run("Warm start")];
  return {
    finding:
      `With the log, the learner lost ${regretOf(warm)} of the best revenue and drew ${drawsOf(warm)} random prices. ` +
      `Without it, it lost ${regretOf(cold)} and drew ${drawsOf(cold)}.`,
    figures: regretAndDraws(lab, { "Cold start": cold, "Warm start": warm }),
  };
}

/** Only `classic` keeps valuation and demand apart, so it is the learner here whichever was chosen. */
export function ablationStudy(lab: Lab): StudyResult {
  const { rounds } = lab.protocol;
  lab.expect(4 * rounds);
  const learner = lab.protocol.learner.kind === "classic" ? lab.protocol.learner : STUDY_LEARNERS.classic.learner;
  const zeros = (values: number[]) => values.map(() => 0);
  const keeping = (forget: (model: ClassicModel) => Partial<ClassicModel>) => ({
    learner,
    startFrom(log: TrainingRows) {
      const model = fitClassic({ learner, ladder: lab.world.ladder, log, horizon: rounds });
      return { ...model, ...forget(model) };
    },
  });
  const cold = lab.run("Cold start", { learner, cold: true });
  const valuation = lab.run(
    "Valuation only",
    keeping((model) => ({ binRows: zeros(model.binRows), binSales: zeros(model.binSales) })),
  );
  const demand = lab.run(
    "Demand only",
    keeping(({ coverage, score, theta }) => ({
      coverage: { mu: coverage.mu, draws: 0, inverse: Array.from(identity(theta.length)) },
      score: zeros(score),
      theta: zeros(theta),
    })),
  );
  const both = lab.run("Both", { learner });
  return {
    finding:
      `The classic learner lost ${regretOf(cold)} from cold, ${regretOf(valuation)} given only V₀ and θ̂₀, ` +
      `${regretOf(demand)} given only the bin counts, and ${regretOf(both)} given both.`,
    figures: regretAndDraws(lab, {
      "Cold start": cold,
      "Valuation only": valuation,
      "Demand only": demand,
      Both: both,
    }),
  };
}
