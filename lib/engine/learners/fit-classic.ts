import { dot, identity } from "@/lib/numeric/matrix";
import { rungCount, type Ladder } from "../ladder";
import { binOf, valuationMinor, type ClassicModel } from "./classic";
import { ROW_LEARNED, ROW_RANDOM, type FitInput, type TrainingRows } from "./contract";
import { meanContext } from "./rows";

const DEFAULT_HORIZON = 100_000;

/** Sections 4 and 5 of the paper: a warm start from the log's random rows, then one update for each live row. */
export function fitClassic(input: FitInput<ClassicModel>): ClassicModel {
  const { ladder, live, previous } = input;
  const model = previous ? copyOf(previous.model) : warmStart(input);
  if (!live) return model;
  for (let row = previous ? Math.max(0, live.count - previous.newRows) : 0; row < live.count; row++) {
    if (live.kind[row] === ROW_RANDOM) updateRidge(model, live, row);
    else if (live.kind[row] === ROW_LEARNED) updateBin(model, ladder, live, row);
    model.liveRows++;
  }
  return model;
}

function warmStart(input: FitInput<ClassicModel>): ClassicModel {
  const { ladder, log } = input;
  const zeros = (length: number) => new Array<number>(length).fill(0);
  const { mu, ...radius } = constants(input);
  const model: ClassicModel = {
    kind: "classic",
    version: 1,
    liveRows: 0,
    meanContext: meanContext(log),
    coverage: { inverse: Array.from(identity(log.width)), mu, draws: 0 },
    centreMinor: (ladder.lowestMinor + ladder.highestMinor) / 2,
    score: zeros(log.width),
    theta: zeros(log.width),
    binRows: zeros(4 * rungCount(ladder) + 1),
    binSales: zeros(4 * rungCount(ladder) + 1),
    ...radius,
  };
  for (let row = 0; row < log.count; row++) if (log.kind[row] === ROW_RANDOM) updateRidge(model, log, row);
  for (let row = 0; row < log.count; row++) if (log.kind[row] === ROW_RANDOM) updateBin(model, ladder, log, row);
  return model;
}

function constants({ learner, ladder, log, horizon = DEFAULT_HORIZON }: FitInput<ClassicModel>) {
  const { width } = log;
  if (learner.kind !== "classic" || learner.preset === "practical") {
    return { mu: Math.sqrt(Math.max(0.01, width / 500)), confidence: 0.1, slack: 0 };
  }
  // α = T⁻⁴, B_x = √d and B_θ = B_y = the ceiling. L is that of noise spread evenly over half the corridor.
  const logInverseAlpha = 4 * Math.log(horizon);
  const ellipsoid = Math.sqrt(width * (Math.log(1 + width * horizon) + logInverseAlpha));
  const lipschitz = 2 / (ladder.highestMinor - ladder.lowestMinor);
  return {
    mu: ladder.stepMinor / (ladder.highestMinor * (ellipsoid + 1)),
    confidence: 2 * logInverseAlpha,
    slack: 2 * lipschitz * ladder.stepMinor,
  };
}

/** V ← V + x·xᵀ by Sherman–Morrison, b ← b + x·z, and θ ← V⁻¹·b. */
function updateRidge(model: ClassicModel, rows: TrainingRows, row: number): void {
  const { width } = rows;
  const { inverse } = model.coverage;
  const context = rows.contexts.subarray(row * width, (row + 1) * width);
  const gain = model.theta.map((_, k) => dot(context, inverse, k * width));
  const shrink = 1 / (1 + dot(context, gain));
  for (let k = 0; k < width; k++) {
    for (let column = 0; column < width; column++) inverse[k * width + column] -= gain[k] * gain[column] * shrink;
    model.score[k] += context[k] * (rows.valuationMinor[row] - model.centreMinor);
  }
  for (let k = 0; k < width; k++) model.theta[k] = dot(model.score, inverse, k * width);
  model.coverage.draws++;
}

function updateBin(model: ClassicModel, ladder: Ladder, rows: TrainingRows, row: number): void {
  const bin = binOf(model, ladder, rows.priceMinor[row] - valuationMinor(model, rows.contexts, row * rows.width));
  model.binRows[bin]++;
  model.binSales[bin] += rows.bought[row];
}

function copyOf(model: ClassicModel): ClassicModel {
  const { coverage, score, theta, binRows, binSales } = model;
  return {
    ...model,
    coverage: { ...coverage, inverse: [...coverage.inverse] },
    score: [...score],
    theta: [...theta],
    binRows: [...binRows],
    binSales: [...binSales],
  };
}
