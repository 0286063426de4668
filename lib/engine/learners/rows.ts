import type { Ladder } from "../ladder";
import type { TrainingRows } from "./contract";

/** Room for `capacity` rows, with none in it yet. */
export function emptyRows(width: number, capacity = 0): TrainingRows {
  return {
    count: 0,
    width,
    contexts: new Float32Array(capacity * width),
    priceMinor: new Float64Array(capacity),
    bought: new Uint8Array(capacity),
    kind: new Uint8Array(capacity),
    valuationMinor: new Float64Array(capacity),
  };
}

/** Adds an offer whose price, if it was random, was drawn evenly over `range`. */
export function appendRow(
  rows: TrainingRows,
  context: ArrayLike<number>,
  priceMinor: number,
  bought: boolean,
  kind: number,
  range: Pick<Ladder, "lowestMinor" | "highestMinor">,
): void {
  const row = rows.count++;
  for (let k = 0; k < rows.width; k++) rows.contexts[row * rows.width + k] = context[k];
  rows.priceMinor[row] = priceMinor;
  rows.bought[row] = bought ? 1 : 0;
  rows.kind[row] = kind;
  rows.valuationMinor[row] = bought ? range.highestMinor : range.lowestMinor;
}

/** Joins the parts in order. `keep` sees each row's kind and its place among all the rows. */
export function selectRows(parts: TrainingRows[], keep: (kind: number, place: number) => boolean): TrainingRows {
  const { width } = parts[0];
  const kept = parts.map(() => [] as number[]);
  let place = 0;
  parts.forEach((part, index) => {
    for (let row = 0; row < part.count; row++) if (keep(part.kind[row], place++)) kept[index].push(row);
  });
  const rows = emptyRows(
    width,
    kept.reduce((sum, list) => sum + list.length, 0),
  );
  parts.forEach((part, index) => {
    for (const from of kept[index]) {
      const to = rows.count++;
      for (let k = 0; k < width; k++) rows.contexts[to * width + k] = part.contexts[from * width + k];
      rows.priceMinor[to] = part.priceMinor[from];
      rows.bought[to] = part.bought[from];
      rows.kind[to] = part.kind[from];
      rows.valuationMinor[to] = part.valuationMinor[from];
    }
  });
  return rows;
}

/** The average context. With no rows it is the middle of every feature's range. */
export function meanContext(rows: TrainingRows): number[] {
  const { count, width, contexts } = rows;
  const sums = new Float64Array(width);
  for (let row = 0; row < count; row++) for (let k = 1; k < width; k++) sums[k] += contexts[row * width + k];
  return Array.from(sums, (sum, k) => (k === 0 ? 1 : sum / Math.max(1, count)));
}
