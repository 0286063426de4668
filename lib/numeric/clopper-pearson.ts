import betaQuantile from "@stdlib/stats-base-dists-beta-quantile";

/** The exact one-sided bound: it exceeds the true chance with probability at most `alpha`. */
export function clopperPearsonLower(successes: number, trials: number, alpha: number): number {
  return successes === 0 ? 0 : betaQuantile(alpha, successes, trials - successes + 1);
}
