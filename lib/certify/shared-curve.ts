import normalQuantile from "@stdlib/stats-base-dists-normal-quantile";
import type { Ladder } from "@/lib/engine/ladder";
import { ROW_RANDOM, type TrainingRows } from "@/lib/engine/learners/contract";
import { buyChance, type Model } from "@/lib/engine/learners/model";
import type { Offers } from "./offers";
import { segmentBy } from "./segments";

export interface SharedCurveTest {
  testedSegments: number;
  /** Worst first. `steepness` is about how many times as fast demand falls with price there as the shared curve says. */
  misfits: { segment: string; rows: number; steepness: number; zScore: number }[];
}

const FALSE_ALARM = 0.01;
/** With many rows any difference is significant. One smaller than this hardly moves the best price. */
const MATERIAL = 0.2;
/** Sales, and refusals, that a segment needs for the normal approximation. */
const LEAST_OUTCOMES = 15;

interface Fitted {
  rows: TrainingRows;
  sources: Uint32Array;
  model: Model;
  ladder: Ladder;
}

/**
 * The model lets context move the demand curve but not reshape it. For each segment, this is the score test of a
 * factor on the curve's log-odds, over randomized rows, with the segment's own level left free.
 */
export function testSharedCurve({ table, first }: Offers, fitted: Fitted): SharedCurveTest {
  const points = residuals(fitted);
  const tests = table.features.flatMap((column) => {
    const { names, codeOf } = segmentBy(column, first);
    const groups = names.map((): Point[] => []);
    for (const point of points) groups[codeOf(point.row)].push(point);
    return groups.flatMap((group, code) => scoreTest(group).map((test) => ({ segment: names[code], ...test })));
  });
  const threshold = normalQuantile(1 - FALSE_ALARM / (2 * Math.max(1, tests.length)), 0, 1);
  const misfits = tests
    .filter(({ zScore, steepness }) => Math.abs(zScore) > threshold && Math.abs(steepness - 1) > MATERIAL)
    .sort((left, right) => Math.abs(right.zScore) - Math.abs(left.zScore));
  return { testedSegments: tests.length, misfits: misfits.slice(0, 10) };
}

interface Point {
  row: number;
  bought: number;
  chance: number;
  /** What the price, as against the middle of the range, adds to this customer's log-odds. */
  priceEffect: number;
}

function residuals({ rows, sources, model, ladder }: Fitted): Point[] {
  const middleMinor = (ladder.lowestMinor + ladder.highestMinor) / 2;
  const logit = (chance: number) => Math.log(chance / (1 - chance));
  const points: Point[] = [];
  for (let place = 0; place < rows.count; place++) {
    if (rows.kind[place] !== ROW_RANDOM || rows.priceMinor[place] < ladder.lowestMinor) continue;
    const context = rows.contexts.subarray(place * rows.width, (place + 1) * rows.width);
    const [chance, middle] = [rows.priceMinor[place], middleMinor].map((priceMinor) =>
      Math.min(0.999, Math.max(0.001, buyChance(model, ladder, context, priceMinor) ?? 0.5)),
    );
    points.push({
      row: sources[place],
      bought: rows.bought[place],
      chance,
      priceEffect: logit(chance) - logit(middle),
    });
  }
  return points;
}

/** Empty for a group too small to test. */
function scoreTest(group: Point[]): { rows: number; steepness: number; zScore: number }[] {
  const sum = (term: (point: Point) => number) => group.reduce((total, point) => total + term(point), 0);
  const sales = sum(({ bought }) => bought);
  if (Math.min(sales, group.length - sales) < LEAST_OUTCOMES) return [];
  const variance = ({ chance }: Point) => chance * (1 - chance);
  const centre = sum((point) => variance(point) * point.priceEffect) / sum(variance);
  const score = sum(({ bought, chance, priceEffect }) => (bought - chance) * (priceEffect - centre));
  const information = sum((point) => variance(point) * (point.priceEffect - centre) ** 2);
  // Where the model is wrong its variances are too, so the larger of its own and the observed one is used.
  const observed = sum(({ bought, chance, priceEffect }) => ((bought - chance) * (priceEffect - centre)) ** 2);
  if (information < 1e-6) return [];
  const zScore = score / Math.sqrt(Math.max(information, observed));
  return [{ rows: group.length, steepness: Math.max(0, 1 + score / information), zScore }];
}
