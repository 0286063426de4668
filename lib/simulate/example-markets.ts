import { marketSchema, type Market } from "./market";

const uniform = (width: number, centre = 0, weight = 1) => ({ shape: "uniform", width, centre, weight });
const logistic = (width: number, centre = 0, weight = 1) => ({ shape: "logistic", width, centre, weight });
const linear = (intercept: number, ...slopes: number[]) => ({ intercept, slopes });
const log = (intercept: number, ...slopes: number[]) => ({ scale: "log", intercept, slopes });

function market(
  name: string,
  [floor, ceiling, step]: number[],
  baseline: object,
  valuation: object,
  noise: object[],
  shoppers = 1,
): Market {
  return marketSchema.parse({ name, floor, ceiling, step, baseline, valuation, noise, shoppers });
}

const FOUR_FEATURES = linear(50, 10, -8, 5, 3);
const FADING_SLOPES = Array.from({ length: 19 }, (_, k) => (k % 2 === 0 ? 16 : -16) / (k + 2));

/** The seven markets on which learners are compared. */
export const BENCHMARK_MARKETS = [
  market("textbook", [0, 100, 1], linear(30), FOUR_FEATURES, [uniform(20)]),
  market("wide", [0, 100, 1], linear(30, 3), linear(50, ...FADING_SLOPES), [logistic(6)]),
  market("two-crowds", [0, 100, 1], linear(45), FOUR_FEATURES, [uniform(6, -18, 0.5), uniform(6, 18, 0.5)]),
  market("corridor", [30, 60, 0.5], linear(49), FOUR_FEATURES, [logistic(7)]),
  market("rare-buyers", [20, 80, 1], linear(59), FOUR_FEATURES, [logistic(8)], 0.12),
  market("multiplicative", [10, 120, 1], linear(35), log(3.85, 0.25, -0.2, 0.1, 0.05), [logistic(0.15)]),
  market("near-optimal", [0, 100, 1], linear(38, 5, -4, 2.5, 1.5), FOUR_FEATURES, [uniform(20)]),
];

/** Other price scales, feature counts and shapes of demand. */
export const FURTHER_MARKETS = [
  market("no-features", [5, 40, 0.5], linear(12), linear(22), [logistic(4)]),
  market("straight-demand", [0, 1_000, 10], linear(600), linear(520), [uniform(330)]),
  market("pennies", [0.29, 2.99, 0.05], linear(0.99), log(0.3, 0.3, -0.2), [uniform(0.6)], 0.5),
  market(
    "luxury",
    [20_000, 90_000, 500],
    linear(60_000, 4_000),
    linear(52_000, 9_000, -6_000, 3_000, 0, 0, 0, 0, 0),
    [logistic(3_000, -5_000, 0.7), logistic(6_000, 14_000, 0.3)],
    0.35,
  ),
  market("loose-corridor", [0, 500, 1], linear(30), linear(50, 10, -8, 5), [logistic(6)]),
  market("tight-corridor", [95, 115, 1], linear(99), linear(120, 30, -20, 10), [logistic(25)]),
  market("three-crowds", [10, 200, 2], linear(80), linear(100, 20, 10), [
    uniform(10, -40, 0.4),
    logistic(4, 0, 0.35),
    uniform(15, 55, 0.25),
  ]),
  market("very-rare-buyers", [10, 100, 1], linear(29), log(3.9, 0.3, 0.2, -0.1), [logistic(0.2)], 0.04),
  market("sharp-edge", [0, 20, 0.1], linear(6), linear(10, 3, -2, 1), [uniform(0.6)], 0.8),
];

export const EXAMPLE_MARKETS = [...BENCHMARK_MARKETS, ...FURTHER_MARKETS];

export function exampleMarket(name: string): Market {
  const found = EXAMPLE_MARKETS.find((candidate) => candidate.name === name);
  if (!found) throw new RangeError(`There is no example market called ${name}`);
  return found;
}
