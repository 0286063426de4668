import { describeModel, fitModel, type Model } from "@/lib/engine/learners/model";
import { THIN_BIN_ROWS } from "@/lib/engine/learners/contract";
import { summariseWarmStart } from "@/lib/engine/learners/warm-start";
import { formatNumber, formatPercent } from "@/lib/format";
import { protocolLog } from "../protocol";
import { lostShare, meanTotal, type Figure, type Lab, type StudyResult } from "./study";

/** Bins move with θ̂, so this shows one seed and does not average. */
export function binStudy(lab: Lab): StudyResult {
  const { ladder } = lab.world;
  const { learner, rounds } = lab.protocol;
  const [run] = lab.run("Warm start", {}, lab.world, 1);
  const log = protocolLog(lab.world, lab.protocol, "1");
  const classic = fitModel({ learner: { kind: "classic", preset: "practical" }, ladder, log });
  const warm = fitModel({ learner, ladder, log, horizon: rounds });
  const { thinBins, relevantBins } = summariseWarmStart(warm, ladder, log);
  const histogram = (model: Model, title: string, description: string): Figure => {
    const curve = describeModel(model, ladder)?.curve ?? [];
    const rowsWhere = (eliminated: boolean) => curve.map((point) => (point.eliminated === eliminated ? point.rows : 0));
    return {
      title,
      description,
      plot: "bar",
      x: { label: "Price for the average customer", values: curve.map((point) => lab.money(point.priceMinor)) },
      y: { label: "Rows in the bin", unit: "number" },
      series: [
        { label: "Still in the running", values: rowsWhere(false) },
        { label: "Eliminated", values: rowsWhere(true) },
      ],
    };
  };
  const left = describeModel(run.model, ladder)?.curve.filter((point) => !point.eliminated).length ?? 0;
  return {
    finding:
      `The log left ${relevantBins} increments in the running, ${thinBins} of them with under ${THIN_BIN_ROWS} random rows. ` +
      `After ${formatNumber(rounds)} quotes, ${left} remained.`,
    figures: [
      histogram(classic, "Offline bin counts", "N₀: the log’s random rows, placed by θ̂₀. The first seed is shown."),
      histogram(run.model, "Counts after the last quote", "Every row that the learner’s final model rests on."),
    ],
  };
}

const OVERLAPS = [0, 0.01, 0.05, 0.1, 0.2];

export function overlapStudy(lab: Lab): StudyResult {
  lab.expect(OVERLAPS.length * lab.protocol.rounds);
  const sweep = OVERLAPS.map((randomShare) => lab.run(`ρ = ${randomShare}`, { randomShare }));
  const regrets = sweep.map((runs) => meanTotal(runs, lostShare));
  const draws = sweep.map((runs) => meanTotal(runs, (totals) => totals.draws));
  const volumes = OVERLAPS.map((randomShare) => {
    const log = protocolLog(lab.world, { ...lab.protocol, randomShare }, "1");
    return summariseWarmStart({ kind: "collect", version: 1 }, lab.world.ladder, log).logDeterminant;
  });
  const x = { label: "Share of the log that was randomized, ρ", values: OVERLAPS.map((share) => formatPercent(share)) };
  const bars = (title: string, description: string, y: Figure["y"], values: number[]): Figure => {
    return { title, description, plot: "bar", x, y, series: [{ label: y.label, values }] };
  };
  const [none, little, , , much] = regrets.map((share) => formatPercent(share, 2));
  return {
    finding: `Regret was ${none} with no randomized rows, ${little} with 1% of the log randomized, and ${much} with 20%.`,
    figures: [
      bars("Regret", "As a share of the best revenue.", { label: "Regret", unit: "percent" }, regrets),
      bars("Valuation rounds", "Prices drawn at random online.", { label: "Random prices", unit: "number" }, draws),
      bars(
        "What the log is worth",
        "The paper predicts logarithmic growth.",
        { label: "ln det V₀", unit: "number" },
        volumes,
      ),
    ],
  };
}
