import type { Offer } from "@/lib/engine/quote";

/**
 * Returns a function that records a customer's quote by its number, and gives that of their last one or −1. A customer's
 * two places are a keyed hash already, so 64 of their bits go into an open-addressed table: a Map of ids would take many
 * times the memory.
 */
export function trackCustomers(): (offer: Pick<Offer, "holdoutPlace" | "rampPlace">, number: number) => number {
  let slots = new Uint32Array(2 * 1_024);
  let numbers = new Uint32Array(1_024);
  let count = 0;

  function insert(high: number, low: number, number: number): number {
    const mask = slots.length - 1;
    for (let slot = (high << 1) & mask; ; slot = (slot + 2) & mask) {
      const isFree = slots[slot + 1] === 0;
      if (!isFree && (slots[slot] !== high || slots[slot + 1] !== low)) continue;
      const last = isFree ? -1 : numbers[slot >> 1];
      slots[slot] = high;
      slots[slot + 1] = low;
      numbers[slot >> 1] = number;
      return last;
    }
  }

  return ({ holdoutPlace, rampPlace }, number) => {
    const last = insert((holdoutPlace * 2 ** 32) >>> 0, (rampPlace * 2 ** 32) >>> 0 || 1, number);
    if (last < 0 && ++count > 0.35 * slots.length) {
      const [old, oldNumbers] = [slots, numbers];
      slots = new Uint32Array(2 * old.length);
      numbers = new Uint32Array(old.length);
      for (let slot = 0; slot < old.length; slot += 2)
        if (old[slot + 1] !== 0) insert(old[slot], old[slot + 1], oldNumbers[slot >> 1]);
    }
    return last;
  };
}
