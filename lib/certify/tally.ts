import type { Stage } from "@/lib/numeric/betting-bound";

/** A stage's distinct scores, each with its count. Nothing in it leads back to a row. */
export interface Tally extends Omit<Stage, "scores"> {
  scores: [score: number, count: number][];
}

export function tallyScores(stages: Stage[]): Tally[] {
  return stages.map(({ scores, lowest, range }) => {
    const counts = new Map<number, number>();
    for (const score of scores) counts.set(score, (counts.get(score) ?? 0) + 1);
    return { lowest, range, scores: [...counts].sort(([left], [right]) => left - right) };
  });
}

export function untallyScores(tallies: Tally[]): Stage[] {
  return tallies.map((tally) => {
    const scores = new Float64Array(tally.scores.reduce((sum, [, count]) => sum + count, 0));
    let end = 0;
    for (const [score, count] of tally.scores) scores.fill(score, end, (end += count));
    return { ...tally, scores };
  });
}
