/** How many times longer a log must become, read with the year first, for that reading to be ruled out. */
const CLEARLY_LONGER = 4;

/**
 * Watches dates such as 26/10/01, which are read with the year last but could have it first.
 * Taking days for years scatters a log over decades, so the reading that keeps it short is the true one.
 */
export function shortYears() {
  const yearFirst = { least: Infinity, most: -Infinity };
  const yearLast = { ...yearFirst };
  let example: { row: number; text: string } | null = null;

  function widen(span: typeof yearFirst, year: number, month: number, day: number): void {
    const days = (year * 12 + month) * 31 + day;
    span.least = Math.min(span.least, days);
    span.most = Math.max(span.most, days);
  }

  return {
    see(first: string, second: string, third: string, row: number, text: string): void {
      if (first.length !== 2 || third.length > 2) return;
      const [start, month, end] = [Number(first), Number(second), Number(third)];
      if (!(month <= 12 && end >= 1 && end <= 31)) return;
      widen(yearFirst, start, month, end);
      widen(yearLast, end, month, start);
      if (start !== end) example ??= { row, text };
    },

    /** A date that could have the year first, unless the column rules that out. */
    doubtful: () =>
      yearFirst.most - yearFirst.least > CLEARLY_LONGER * (yearLast.most - yearLast.least) ? null : example,
  };
}
export type ShortYears = ReturnType<typeof shortYears>;
