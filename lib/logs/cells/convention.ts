/**
 * One of two ways to write a column, such as its decimal mark. Most cells read the same under both, some show
 * which is in use, and the rest ("3.000", "01/02/2026") can be read only once the whole column has been seen.
 */
export interface Convention<Way> {
  /** How ambiguous cells are being read. */
  assumed: Way;
  shown: Set<Way>;
  ambiguous: { row: number; text: string } | null;
}

export function assume<Way>(assumed: Way): Convention<Way> {
  return { assumed, shown: new Set(), ambiguous: null };
}

export function readAmbiguous<Way>(convention: Convention<Way>, row: number, text: string): Way {
  convention.ambiguous ??= { row, text };
  return convention.assumed;
}
