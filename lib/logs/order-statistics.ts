const HALF = 1 << 16;
const EXPONENT_AND_FRACTION = 0x7fffffff;
const INFINITY_BITS = 0x7f800000;

/** Orders as unsigned integers the way the floats with these bits do. */
const sortKey = (bits: number) => (bits < 0 ? ~bits : bits | ~EXPONENT_AND_FRACTION) >>> 0;

/**
 * Exact order statistics of the values that are not NaN, by radix selection: one pass for the set and one for each
 * rank, with no copy. Sorting ten million values would take seconds for each feature.
 */
export function orderStatistics(values: Float32Array): { count: number; atRank: (rank: number) => number } {
  const bits = new Int32Array(values.buffer, values.byteOffset, values.length);
  const byHighHalf = new Uint32Array(HALF);
  let count = 0;
  for (let row = 0; row < bits.length; row++) {
    if ((bits[row] & EXPONENT_AND_FRACTION) > INFINITY_BITS) continue;
    byHighHalf[sortKey(bits[row]) >>> 16]++;
    count++;
  }

  function atRank(rank: number): number {
    const [high, rankWithin] = bucketOf(byHighHalf, rank);
    const byLowHalf = new Uint32Array(HALF);
    for (let row = 0; row < bits.length; row++) {
      const key = sortKey(bits[row]);
      if (key >>> 16 === high) byLowHalf[key & (HALF - 1)]++;
    }
    const key = (high << 16) | bucketOf(byLowHalf, rankWithin)[0];
    // Adding 0 turns −0 into 0.
    return new Float32Array(Int32Array.of(key < 0 ? key & EXPONENT_AND_FRACTION : ~key).buffer)[0] + 0;
  }
  return { count, atRank };
}

function bucketOf(counts: Uint32Array, rank: number): [bucket: number, rankWithin: number] {
  let bucket = 0;
  while (rank >= counts[bucket]) rank -= counts[bucket++];
  return [bucket, rank];
}
