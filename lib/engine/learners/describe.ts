import { rungPrices, type Ladder } from "../ladder";
import { beliefAt } from "./belief";
import { binOf, valuationMinor, type ClassicModel } from "./classic";
import type { Belief } from "./contract";
import type { Model } from "./model";
import { placeOn, type PooledModel } from "./pooled/model";

/** One rung, for the average customer. */
export interface CurvePoint extends Belief {
  priceMinor: number;
  /** The price less that customer's valuation. */
  incrementMinor: number;
  /** The training rows whose increment is nearest to this one. */
  rows: number;
  /** Even at the top of its band, it earns less than another rung does at the bottom of its own. */
  eliminated: boolean;
}

export interface ModelDescription {
  /** For `pooled`, the price at which the average customer's chance of buying has halved, within the corridor. */
  valuationMinor: number;
  curve: CurvePoint[];
  /** What one unit of each entry of x adds to the valuation. `column` counts from 1, since entry 0 is constant. */
  effects: { column: number; effectMinor: number; errorMinor: number }[];
  randomRows: number;
  liveRows: number;
  /** Baseline rows disagreed with the others, and were left out. */
  distrustsBaseline: boolean;
  /** When demand has moved, the count of rows since. Older ones are left out. */
  rowsSinceShift: number | null;
}

/** For screens. Null while the model has no view of demand. */
export function describeModel(model: Model, ladder: Ladder): ModelDescription | null {
  if (model.kind === "collect") return null;
  const points = rungPrices(ladder).flatMap((priceMinor) => {
    const belief = beliefAt(model, ladder, model.meanContext, priceMinor);
    return belief ? [{ priceMinor, ...belief }] : [];
  });
  if (points.length === 0) return null;
  const { rowsAt, ...parts } =
    model.kind === "classic" ? describeClassic(model, ladder) : describePooled(model, ladder, points);
  const surestMinor = Math.max(...points.map((point) => point.priceMinor * point.low));
  const curve = points.map((point) => ({
    ...point,
    incrementMinor: point.priceMinor - parts.valuationMinor,
    rows: rowsAt(point.priceMinor),
    eliminated: point.priceMinor * point.high < surestMinor,
  }));
  return { ...parts, curve, randomRows: model.coverage.draws, liveRows: model.liveRows };
}

function describeClassic(model: ClassicModel, ladder: Ladder) {
  const valuation = valuationMinor(model, model.meanContext);
  const width = model.theta.length;
  const noiseMinor = (ladder.highestMinor - ladder.lowestMinor) / 2;
  return {
    valuationMinor: valuation,
    rowsAt: (priceMinor: number) => model.binRows[binOf(model, ladder, priceMinor - valuation)],
    effects: model.theta
      .map((effectMinor, column) => {
        const errorMinor = noiseMinor * Math.sqrt(model.coverage.inverse[column * width + column]);
        return { column, effectMinor, errorMinor };
      })
      .slice(1),
    distrustsBaseline: false,
    rowsSinceShift: null,
  };
}

function describePooled(model: PooledModel, ladder: Ladder, points: (Belief & { priceMinor: number })[]) {
  const curve = model.curves.reduce((best, other) => (other.weight > best.weight ? other : best));
  const halved = points.find((point) => point.chance <= points[0].chance / 2);
  const valuation = halved?.priceMinor ?? ladder.highestMinor;
  const unitMinor = curve.scale === "linear" ? ladder.highestMinor : 2 * valuation;
  const rowsBelow = (priceMinor: number) => {
    const place = placeOn(curve, ladder, model.meanContext, priceMinor);
    return curve.rows.reduce((sum, rows, node) => sum + rows * Math.max(0, Math.min(1, place - node + 0.5)), 0);
  };
  const halfStep = ladder.stepMinor / 2;
  return {
    valuationMinor: valuation,
    rowsAt: (priceMinor: number) => Math.round(rowsBelow(priceMinor + halfStep) - rowsBelow(priceMinor - halfStep)),
    effects: curve.theta
      .map((effect, column) => ({
        column,
        effectMinor: effect * unitMinor,
        errorMinor: curve.thetaError[column] * unitMinor,
      }))
      .slice(1),
    distrustsBaseline: !model.trustsBaseline,
    rowsSinceShift: model.freshRows,
  };
}
