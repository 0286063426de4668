import { fitShape, type ShapeFit } from "./fit-shape";
import { NODES, type Tally } from "./grid";
import { LEVEL, PARAMETERS, type Shape } from "./shape";

/** From a straight line to a curve that can turn within one knot. */
const ROUGHNESS = [0.0005, 0.008, 0.025, 0.08, 0.25, 0.8];
/** A ramp claims that demand ends sharply, and so explores least. It must earn that by this much log evidence. */
const RAMP_DOUBT = 3;
/** Shapes this far behind the best in log evidence have no weight worth keeping. */
const FAR_BEHIND = 5;

export function isStraight(shape: Shape): boolean {
  return shape.roughness === ROUGHNESS[0];
}

/** The straight member of a family has as much prior weight as all its bent ones. */
export function logPosterior({ shape, evidence }: ShapeFit): number {
  return evidence - (shape.link === "ramp" ? RAMP_DOUBT : 0) - (isStraight(shape) ? 0 : Math.log(ROUGHNESS.length - 1));
}

/** The shapes that explain the rows well, best first. */
export function contenders(fits: ShapeFit[]): ShapeFit[] {
  const ranked = fits.toSorted((a, b) => logPosterior(b) - logPosterior(a));
  return ranked.filter((fit) => logPosterior(fit) >= logPosterior(ranked[0]) - FAR_BEHIND);
}

/** Fits each family from smooth to rough, each fit starting from the last, until more roughness stops paying. */
export function searchShapes(tally: Tally): ShapeFit[] {
  const fits: ShapeFit[] = [];
  const climb = (family: Omit<Shape, "roughness">, start: Float64Array) => {
    const path = [fitShape({ ...family, roughness: ROUGHNESS[0] }, tally, start)];
    for (const roughness of ROUGHNESS.slice(1)) {
      const last = path[path.length - 1];
      const fit = fitShape({ ...family, roughness }, tally, last.parameters);
      path.push(fit);
      if (fit.evidence < last.evidence - 2) break;
    }
    fits.push(...path);
    return path[0].parameters;
  };
  const plain = climb({ link: "logistic", capped: false }, flatStart(tally));
  const capped = climb({ link: "logistic", capped: true }, cappedStart(tally, plain));
  climb({ link: "ramp", capped: false }, flattened(plain));
  climb({ link: "ramp", capped: true }, flattened(capped));
  return contenders(fits);
}

function flatStart(tally: Tally): Float64Array {
  const total = (counts: Float64Array) => counts.reduce((sum, count) => sum + count, 0.5);
  return new Float64Array(PARAMETERS).fill(Math.log(total(tally.sales) / total(tally.refusals))).fill(-0.5, LEVEL);
}

/** Starts the level a little above the sale rate of the cheapest tenth of the rows. */
function cappedStart(tally: Tally, plain: Float64Array): Float64Array {
  const total = tally.sales.reduce((sum, sales, node) => sum + sales + tally.refusals[node], 0);
  let [sales, refusals] = [1, 1];
  for (let node = 0; node < NODES && sales + refusals < total / 10 + 20; node++) {
    sales += tally.sales[node];
    refusals += tally.refusals[node];
  }
  const level = Math.log(sales / refusals) + 0.5;
  const lift = Math.log1p(Math.exp(-level));
  return plain.map((coefficient) => coefficient + lift).fill(level, LEVEL);
}

/** The ramp is flat outside ±2 and learns nothing from rows there, so it starts with most of them inside. */
function flattened(parameters: Float64Array): Float64Array {
  return parameters.map((value, k) => (k === LEVEL ? value : value * 0.6));
}
