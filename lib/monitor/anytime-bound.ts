/** Sums over observations that are known beforehand to lie within [lowest, highest]. */
export interface Moments {
  count: number;
  sum: number;
  squares: number;
  lowest: number;
  highest: number;
}

/** One way of scoring the same observations. All scorings must have the same expected sum; weights add up to 1. */
export interface Scoring {
  weight: number;
  groups: Moments[];
}

/** Bets in half octaves, in units of 1/sd. Most weight is on those that suit thousands to millions of observations. */
const OCTAVES = Array.from({ length: 30 }, (_, step) => step / 2);
const SHAPE = OCTAVES.map((octave) => 1 / (1 + ((octave - 5.5) / 2.5) ** 2));
const SHAPE_TOTAL = SHAPE.reduce((total, share) => total + share);
const BETS = OCTAVES.map((octave, step) => ({ size: 2 ** -octave, weight: SHAPE[step] / SHAPE_TOTAL }));

/** The moments of scale·(x − centre). */
export function rescale(moments: Moments, centre: number, scale: number): Moments {
  const { count, sum, squares } = moments;
  const ends = [scale * (moments.lowest - centre), scale * (moments.highest - centre)];
  return {
    count,
    sum: scale * (sum - count * centre),
    squares: scale * scale * Math.max(0, squares - 2 * centre * sum + count * centre * centre),
    lowest: Math.min(...ends),
    highest: Math.max(...ends),
  };
}

/**
 * A lower bound on the mean that holds at every reading at once, with probability 1 − α, even if the mean moves.
 * For x ≥ −b and λb < 1, exp(λx − ψx²) ≤ 1 + λx with ψ = (−ln(1 − λb) − λb)/b². So each bet λ gives a
 * supermartingale, and Ville's inequality bounds their mixture. `spread` is a guess at the standard deviation,
 * fixed beforehand, which only tunes the bets.
 */
export function anytimeLowerBound(scorings: Scoring[], spread: number, alpha: number): number {
  const count = scorings[0].groups.reduce((total, group) => total + group.count, 0);
  const slopes: number[] = [];
  const offsets: number[] = [];
  for (const { weight, groups } of scorings) {
    for (const bet of BETS) {
      const lambda = bet.size / spread;
      let offset = Math.log(weight * bet.weight * alpha);
      for (const group of groups) offset += logWealth(group, lambda);
      if (offset === -Infinity) continue;
      slopes.push(lambda * count);
      offsets.push(offset);
    }
  }
  return count === 0 || slopes.length === 0 ? -Infinity : solveMixture(slopes, offsets);
}

/** The same bound on both sides of one sample's mean, each at α/2. `centre` is a guess fixed beforehand. */
export function anytimeInterval(moments: Moments, centre: number, spread: number, alpha: number): [number, number] {
  const side = (sign: number) =>
    centre + sign * anytimeLowerBound([{ weight: 1, groups: [rescale(moments, centre, sign)] }], spread, alpha / 2);
  return [Math.max(moments.lowest, side(1)), Math.min(moments.highest, side(-1))];
}

function logWealth(group: Moments, lambda: number): number {
  const stake = Math.max(1e-4, -lambda * group.lowest);
  if (stake >= 1) return -Infinity;
  const psi = ((-Math.log1p(-stake) - stake) / (stake * stake)) * lambda * lambda;
  return lambda * group.sum - psi * group.squares;
}

/** Solves Σ exp(offset − slope·m) = 1. Newton's steps on its convex logarithm stay on the safe side of the root. */
function solveMixture(slopes: number[], offsets: number[]): number {
  let mean = -Infinity;
  for (let term = 0; term < slopes.length; term++) mean = Math.max(mean, offsets[term] / slopes[term]);
  for (let round = 0; round < 3; round++) {
    let wealth = 0;
    let fall = 0;
    for (let term = 0; term < slopes.length; term++) {
      const part = Math.exp(offsets[term] - slopes[term] * mean);
      wealth += part;
      fall += slopes[term] * part;
    }
    mean += (Math.log(wealth) * wealth) / fall;
  }
  return mean;
}
