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

const COLUMNS = ["priceMinor", "bought", "kind", "valuationMinor"] as const;

/** Joins the parts in order. `keep` sees each row's kind and its place among all the rows. */
export function selectRows(parts: TrainingRows[], keep: (kind: number, place: number) => boolean): TrainingRows {
  const { width } = parts[0];
  const runs: [part: TrainingRows, from: number, to: number][] = [];
  let place = 0;
  for (const part of parts) {
    let from = 0;
    for (let row = 0; row <= part.count; row++) {
      if (row < part.count && keep(part.kind[row], place++)) continue;
      if (row > from) runs.push([part, from, row]);
      from = row + 1;
    }
  }
  const rows = emptyRows(
    width,
    runs.reduce((sum, [, from, to]) => sum + to - from, 0),
  );
  for (const [part, from, to] of runs) {
    rows.contexts.set(part.contexts.subarray(from * width, to * width), rows.count * width);
    for (const column of COLUMNS) rows[column].set(part[column].subarray(from, to), rows.count);
    rows.count += to - from;
  }
  return rows;
}

/** The average context. With no rows it is the middle of every feature's range. */
export function meanContext(rows: TrainingRows): number[] {
  const { count, width, contexts } = rows;
  const sums = new Float64Array(width);
  for (let row = 0; row < count; row++) for (let k = 1; k < width; k++) sums[k] += contexts[row * width + k];
  return Array.from(sums, (sum, k) => (k === 0 ? 1 : sum / Math.max(1, count)));
}
