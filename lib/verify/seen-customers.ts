import type { Offer } from "@/lib/engine/quote";

/**
 * Returns a function that records a customer and says whether they were seen before. A customer's two places are a keyed
 * hash already, so 64 of their bits go into an open-addressed table: a Set of ids would take ten times the memory.
 */
export function trackCustomers(): (offer: Pick<Offer, "holdoutPlace" | "rampPlace">) => boolean {
  let slots = new Uint32Array(2 * 1_024);
  let count = 0;

  function insert(high: number, low: number): boolean {
    const mask = slots.length - 1;
    for (let slot = (high << 1) & mask; ; slot = (slot + 2) & mask) {
      if (slots[slot] === high && slots[slot + 1] === low) return true;
      if (slots[slot + 1] !== 0) continue;
      slots[slot] = high;
      slots[slot + 1] = low;
      return false;
    }
  }

  return ({ holdoutPlace, rampPlace }) => {
    if (insert((holdoutPlace * 2 ** 32) >>> 0, (rampPlace * 2 ** 32) >>> 0 || 1)) return true;
    if (++count > 0.35 * slots.length) {
      const old = slots;
      slots = new Uint32Array(2 * old.length);
      for (let slot = 0; slot < old.length; slot += 2) if (old[slot + 1] !== 0) insert(old[slot], old[slot + 1]);
    }
    return false;
  };
}
