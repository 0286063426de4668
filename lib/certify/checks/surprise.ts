/** The most often that one statistical check refuses a log that follows its policy. No policy has more than four. */
export const FALSE_ALARM = 0.00025;

/** Declared shares are rounded: a third is written 0.33. Millions of rows would otherwise turn that into a refusal. */
const ROUNDING = 0.02;

/**
 * Whether `hits` of `trials` is too far from `chance` to be luck, as one of `comparisons` two-sided tests. By Chernoff's
 * bound a binomial tail is at most exp(−trials · KL), at every size. The true chance may be off by `slack`.
 */
export function isSurprising(hits: number, trials: number, chance: number, comparisons: number, slack = 0): boolean {
  const share = hits / trials;
  if (trials === 0 || Math.abs(share - chance) <= slack) return false;
  const nearest = chance + Math.sign(share - chance) * slack;
  const part = (seen: number, expected: number) => (seen > 0 ? seen * Math.log(seen / expected) : 0);
  return trials * (part(share, nearest) + part(1 - share, 1 - nearest)) > Math.log((2 * comparisons) / FALSE_ALARM);
}

export function roundingSlack(chance: number): number {
  return ROUNDING * Math.min(chance, 1 - chance);
}
