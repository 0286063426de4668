import { avalanche } from "./customer-key";
import { cellsOf, withSortedLevels, type FeatureColumn } from "./log-table";
import { release } from "./release";

export type Column = ArrayLike<number>;

/** NaN has many bit patterns and equals nothing, and 0 has two. No cell is infinite. */
export const comparable = (cell: number) => (Number.isNaN(cell) ? Infinity : cell + 0);

/** The same columns, free of the order in which a policy listed them and a file showed their levels. */
export function comparableColumns(columns: FeatureColumn[]): FeatureColumn[] {
  return columns
    .map((column) => (column.type === "category" ? withSortedLevels(column) : column))
    .sort((left, right) => (left.name < right.name ? -1 : 1));
}

/** Row numbers in an order that depends only on what the rows hold. Equal rows are next to each other. */
export function rowsByContent(features: FeatureColumn[], others: Column[], count: number): Uint32Array {
  return contentOrder([...others, ...comparableColumns(features).map(cellsOf)], count);
}

/** Rows by a cheap hash of their cells, and then by the cells: a total order that needs few comparisons. */
export function contentOrder(columns: Column[], count: number): Uint32Array {
  const keys = new Uint32Array(count);
  const cell = new Float64Array(1);
  const halves = new Int32Array(cell.buffer);
  for (const column of columns) {
    for (let row = 0; row < count; row++) {
      cell[0] = comparable(column[row]);
      keys[row] = avalanche(Math.imul(keys[row] ^ halves[0], 0x9e3779b1) + halves[1]);
    }
  }
  const compare = (left: number, right: number) => {
    for (const column of columns) {
      const difference = comparable(column[left]) - comparable(column[right]);
      if (difference) return difference;
    }
    return 0;
  };
  const order = sortWithRows(keys);
  for (let start = 0, end = 1; start < count; start = end++) {
    let isUniform = true;
    for (; end < count && keys[end] === keys[start]; end++) isUniform &&= compare(order[start], order[end]) === 0;
    if (!isUniform) order.subarray(start, end).sort(compare);
  }
  release(keys);
  return order;
}

/** Radix sort. Sorts `keys` in place and returns the row that each came from. */
function sortWithRows(keys: Uint32Array): Uint32Array {
  let rows: Uint32Array = keys.map((_, row) => row);
  let spareKeys: Uint32Array = new Uint32Array(keys.length);
  let spareRows: Uint32Array = new Uint32Array(keys.length);
  for (let shift = 0; shift < 32; shift += 8) {
    const starts = new Uint32Array(257);
    for (let index = 0; index < keys.length; index++) starts[((keys[index] >>> shift) & 255) + 1]++;
    for (let digit = 1; digit < 256; digit++) starts[digit] += starts[digit - 1];
    for (let index = 0; index < keys.length; index++) {
      const place = starts[(keys[index] >>> shift) & 255]++;
      spareKeys[place] = keys[index];
      spareRows[place] = rows[index];
    }
    [keys, spareKeys, rows, spareRows] = [spareKeys, keys, spareRows, rows];
  }
  release(spareKeys, spareRows);
  return rows;
}
