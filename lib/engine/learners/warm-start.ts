import { z } from "zod";
import { choleskyOrThrow, logDeterminant } from "@/lib/numeric/cholesky";
import { eigenvalues } from "@/lib/numeric/matrix";
import type { Ladder } from "../ladder";
import { THIN_BIN_ROWS, type TrainingRows } from "./contract";
import { designMatrix } from "./coverage";
import { describeModel, fitModel, pricerOf, type Model } from "./model";

/** What the log gives a launch: V₀, θ̂₀ and the bin counts of the paper's section 4, whichever learner it runs. */
export const warmStartSummarySchema = z.object({
  rows: z.number(),
  randomRows: z.number(),
  width: z.number(),
  /** Of V₀, as are the next two. */
  logDeterminant: z.number(),
  leastEigenvalue: z.number(),
  /** Over the directions in which the log's contexts vary. A category's columns add up to the constant, for one. */
  conditionNumber: z.number(),
  /** The share of logged contexts for which the μ rule would draw a price. */
  uncoveredShare: z.number(),
  /** θ̂₀, with the average level in its first entry. */
  thetaMinor: z.array(z.number()),
  /** The bins that the average customer's rungs fall in, with N₀ and its sales. */
  bins: z.array(z.object({ incrementMinor: z.number(), rows: z.number(), sales: z.number() })),
  /** Bins of prices that are not yet ruled out, and how many of them have under THIN_BIN_ROWS rows. */
  relevantBins: z.number(),
  thinBins: z.number(),
  distrustsBaseline: z.boolean(),
});
export type WarmStartSummary = z.infer<typeof warmStartSummarySchema>;

const SAMPLED_CONTEXTS = 2_000;

export function summariseWarmStart(model: Model, ladder: Ladder, log: TrainingRows): WarmStartSummary {
  const { count, width } = log;
  const { design, draws } = designMatrix(log);
  const classic = fitModel({ learner: { kind: "classic", preset: "practical" }, ladder, log });
  const paper = describeModel(classic, ladder);
  const own = describeModel(model, ladder);
  const bins = (paper?.curve ?? []).map(({ incrementMinor, rows, chance }) => ({
    incrementMinor: Math.round(incrementMinor / ladder.stepMinor) * ladder.stepMinor + 0,
    rows,
    sales: Math.round(rows * chance),
  }));
  const relevant = bins.filter((_, rung) => !(own ?? paper)?.curve[rung].eliminated);

  const sampled = Math.min(count, SAMPLED_CONTEXTS);
  const pricer = pricerOf(model, ladder);
  let uncovered = 0;
  for (let k = 0; k < sampled; k++) {
    const at = Math.floor((k * count) / sampled) * width;
    if (pricer.needsDraw(log.contexts.subarray(at, at + width), 0)) uncovered++;
  }

  const spectrum = eigenvalues(design, width);
  const fixedDirections = eigenvalues(designMatrix(log, "every row").design, width).filter((value) => value < 1.001);
  const leastEigenvalue = spectrum[Math.min(fixedDirections.length, width - 1)];
  return {
    rows: count,
    randomRows: draws,
    width,
    logDeterminant: logDeterminant(choleskyOrThrow(design, width)),
    leastEigenvalue,
    conditionNumber: spectrum[width - 1] / leastEigenvalue,
    uncoveredShare: sampled === 0 ? 1 : uncovered / sampled,
    thetaMinor:
      classic.kind === "classic" ? classic.theta.map((effect, k) => effect + (k === 0 ? classic.centreMinor : 0)) : [],
    bins,
    relevantBins: relevant.length,
    thinBins: relevant.filter((bin) => bin.rows < THIN_BIN_ROWS).length,
    distrustsBaseline: own?.distrustsBaseline ?? false,
  };
}
