/** The last point of [low, high] where `holds` is true, for a test that is true up to a point and false after it. */
export function bisect(low: number, high: number, holds: (point: number) => boolean, halvings = 100): number {
  for (let round = 0; round < halvings; round++) {
    const middle = (low + high) / 2;
    if (holds(middle)) low = middle;
    else high = middle;
  }
  return low;
}
