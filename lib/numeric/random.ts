import { hash } from "node:crypto";
import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";

/** A source of uniform numbers on [0, 1). */
export type Random = () => number;

/** The seed is hashed into the generator's state, so that near seeds give unrelated streams. */
export function seededRandom(seed: string | number): Random {
  const digest = hash("sha256", String(seed), "buffer");
  const generator = xoroshiro128plusFromState([0, 4, 8, 12].map((offset) => digest.readInt32BE(offset)));
  return () => uniformFloat64(generator);
}
