import { hash } from "node:crypto";
import type { FeatureColumn } from "@/lib/logs/log-table";
import { seededRandom } from "@/lib/numeric/random";
import { shuffle } from "@/lib/numeric/shuffle";

type Cells = Float64Array | Float32Array | Uint8Array | null;

/**
 * Row numbers in a shuffled order that depends on the rows' contents, and not on where they stand in the file.
 * Any stretch of it is a random sample, so folds and subsamples are taken from it.
 */
export function canonicalOrder(count: number, features: FeatureColumn[], others: Cells[] = []): Uint32Array {
  const prints = { major: new Int32Array(count), minor: new Int32Array(count) };
  for (const column of features) {
    if (column.type === "category") {
      const byCode = Int32Array.from(column.levels, (level) => hash("sha256", level, "buffer").readInt32BE());
      absorb(prints, column.codes, 1, byCode);
    } else absorbCells(prints, column.values);
  }
  for (const cells of others) absorbCells(prints, cells);

  // Sorting keys of (fingerprint, row) natively is several times faster than sorting with a comparison.
  const keys = new BigUint64Array(count);
  const halves = new Int32Array(keys.buffer);
  for (let row = 0; row < count; row++) {
    halves[2 * row] = row;
    halves[2 * row + 1] = prints.major[row];
  }
  keys.sort();
  const order = new Uint32Array(prints.major.buffer);
  let seed = 0;
  for (let start = 0, end = 0; start < count; start = end) {
    const print = halves[2 * start + 1];
    while (end < count && halves[2 * end + 1] === print) end++;
    if (end - start > 1) {
      for (let place = start; place < end; place++) halves[2 * place + 1] = prints.minor[halves[2 * place]];
      keys.subarray(start, end).sort();
    }
    for (let place = start; place < end; place++) order[place] = halves[2 * place];
    seed = mix(seed ^ print, MAJOR) + (end - start);
  }
  shuffle(order, seededRandom(seed));
  return order;
}

const MAJOR = 0x85ebca6b;
const MINOR = 0xc2b2ae35;

interface Prints {
  major: Int32Array;
  minor: Int32Array;
}

function absorbCells(prints: Prints, cells: Cells): void {
  if (cells === null) return;
  if (cells instanceof Uint8Array) return absorb(prints, cells, 1, null);
  const stride = cells.BYTES_PER_ELEMENT / 4;
  absorb(prints, new Int32Array(cells.buffer, cells.byteOffset, cells.length * stride), stride, null);
}

function absorb({ major, minor }: Prints, words: ArrayLike<number>, stride: number, lookUp: Int32Array | null): void {
  for (let row = 0; row < major.length; row++) {
    for (let at = row * stride; at < (row + 1) * stride; at++) {
      const word = lookUp ? lookUp[words[at]] : words[at];
      major[row] = mix(major[row] ^ word, MAJOR);
      minor[row] = mix(minor[row] + word, MINOR);
    }
  }
}

function mix(word: number, multiplier: number): number {
  const once = Math.imul(word ^ (word >>> 16), multiplier) + 1;
  return Math.imul(once ^ (once >>> 13), 0x27d4eb2f) ^ (once >>> 15);
}
