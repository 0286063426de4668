export interface Moments {
  count: number;
  mean: number;
  variance: number;
  /** The standard error of the mean. */
  error: number;
}

/** Of `valueAt(0)` to `valueAt(count − 1)`, in one pass. Sums are taken about the first value, to keep their digits. */
export function moments(count: number, valueAt: (index: number) => number): Moments {
  if (count === 0) return { count, mean: 0, variance: 0, error: 0 };
  const origin = valueAt(0);
  let sum = 0;
  let squares = 0;
  for (let index = 1; index < count; index++) {
    const offset = valueAt(index) - origin;
    sum += offset;
    squares += offset * offset;
  }
  const variance = count > 1 ? Math.max(0, squares - (sum * sum) / count) / (count - 1) : 0;
  return { count, mean: origin + sum / count, variance, error: Math.sqrt(variance / count) };
}
