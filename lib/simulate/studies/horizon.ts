import { MAX_RUNGS } from "@/lib/engine/ladder";
import { formatCompact, formatNumber } from "@/lib/format";
import { meanOf } from "../measure-run";
import { BENCHMARK } from "../protocol";
import { lostMinor, lostShare, meanTotal, type Lab, type StudyResult } from "./study";

const HORIZONS = [1_000, 3_162, 10_000, 31_623, 100_000, 316_228, 1_000_000];
/** Long runs are dear and vary little, so each horizon gets about this many rounds over all its seeds at most. */
const ROUNDS_A_HORIZON = 1_000_000;

/** The least-squares slope of y on x. */
export function slopeOf(points: { x: number; y: number }[]): number {
  const middle = meanOf(points, ({ x }) => x);
  return meanOf(points, ({ x, y }) => (x - middle) * y) / meanOf(points, ({ x }) => (x - middle) ** 2);
}

/** Each T is a run of its own. ε shrinks as T^−⅓, as in the paper: on a fixed ladder, regret ends up linear. */
export function horizonStudy(lab: Lab, horizons = HORIZONS): StudyResult {
  lab.expect(2 * horizons.reduce((sum, rounds) => sum + rounds));
  const { ladder } = lab.world;
  const finestMinor = Math.ceil((ladder.highestMinor - ladder.lowestMinor) / (MAX_RUNGS - 1));
  const arms = [true, false].map((cold) => {
    const label = cold ? "Cold start" : "Warm start";
    const sweep = horizons.map((rounds) => {
      const stepMinor = Math.max(finestMinor, Math.round(ladder.stepMinor * Math.cbrt(BENCHMARK.rounds / rounds)));
      const world = { ...lab.world, ladder: { ...ladder, stepMinor } };
      const seeds = Math.max(1, Math.floor(ROUNDS_A_HORIZON / rounds));
      return lab.run(`${label}, T = ${formatNumber(rounds)}`, { cold, rounds }, world, seeds);
    });
    const logs = sweep.map((runs) => Math.log10(lab.money(meanTotal(runs, lostMinor))));
    const slope = slopeOf(logs.map((y, index) => ({ x: Math.log10(horizons[index]), y })));
    return { label, logs, slope, shares: sweep.map((runs) => meanTotal(runs, lostShare)) };
  });
  const [cold, warm] = arms;
  const paper = horizons.map((rounds) => cold.logs[0] + (2 / 3) * Math.log10(rounds / horizons[0]));
  const x = { label: "Horizon T, on a log scale", values: horizons.map((rounds) => formatCompact(rounds)) };
  return {
    finding:
      `Regret grew as T to the power ${cold.slope.toFixed(2)} from a cold start and ${warm.slope.toFixed(2)} from a warm one. ` +
      "The paper’s bound is ⅔, or 0.67.",
    figures: [
      {
        title: "Regret against the horizon",
        description: "Both axes are logarithmic, so a power of T is a straight line.",
        plot: "line",
        x,
        y: { label: "log₁₀ of revenue lost", unit: "number" },
        series: [...arms.map(({ label, logs }) => ({ label, values: logs })), { label: "Slope ⅔", values: paper }],
      },
      {
        title: "Regret as a share",
        description: "Of the best revenue over the whole run.",
        plot: "line",
        x,
        y: { label: "Regret", unit: "percent" },
        series: arms.map(({ label, shares }) => ({ label, values: shares })),
      },
    ],
  };
}
