/** Stands for a row with no customer, or whose customer was erased. */
export const NO_CUSTOMER = 0;

/** Scrambles 32 bits, as MurmurHash3 does to finish. */
export function avalanche(bits: number): number {
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}

/** The part that every spelling of an id shares. A column of whole numbers is exported as 17.0 once it has a blank in it. */
export function plainCustomerId(customerId: string): string {
  const written = customerId.trim();
  return written.endsWith("0") ? written.replace(/^(-?\d+)\.0+$/, "$1") : written;
}

/**
 * A 53-bit fingerprint of a customer's id, which is all that a log keeps of it. Ten million of them fit in 80 MB.
 * It is a pseudonym and no secret: whoever knows an id can find its rows, which is how they are erased.
 */
export function customerKey(customerId: string): number {
  const id = plainCustomerId(customerId);
  if (id === "") return NO_CUSTOMER;
  let low = 0x811c9dc5;
  let high = id.length;
  for (let index = 0; index < id.length; index++) {
    low = avalanche(low ^ id.charCodeAt(index));
    high = (Math.imul(high, 0x9e3779b1) + low) | 0;
  }
  return (avalanche(high) >>> 11) * 2 ** 32 + low + 1;
}
