import type { Random } from "./random";

/** Fisher–Yates, in place. */
export function shuffle(values: Float64Array | Uint32Array, random: Random): void {
  for (let last = values.length - 1; last > 0; last--) {
    const other = Math.floor(random() * (last + 1));
    const value = values[last];
    values[last] = values[other];
    values[other] = value;
  }
}
