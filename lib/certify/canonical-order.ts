import { rowsByContent, type Column } from "@/lib/logs/content-order";
import type { FeatureColumn } from "@/lib/logs/log-table";
import { seededRandom } from "@/lib/numeric/random";
import { shuffle } from "@/lib/numeric/shuffle";

const SEED_ROWS = 1_000;

/**
 * Row numbers in a shuffled order that depends on the rows' contents, and not on where they stand in the file.
 * Any stretch of it is a random sample, so folds and subsamples are taken from it.
 */
export function canonicalOrder(count: number, features: FeatureColumn[], others: Column[] = []): Uint32Array {
  const order = rowsByContent(features, others, count);
  let seed = count;
  for (let place = 0; place < count; place += Math.ceil(count / SEED_ROWS)) {
    for (const column of others) seed = (31 * seed + column[order[place]]) % 2 ** 40;
  }
  shuffle(order, seededRandom(seed));
  return order;
}
