import { z } from "zod";

/** Keeps sums over billions of quotes well inside what a double holds exactly at everyday prices. */
export const MAX_PRICE_MINOR = 1_000_000_000_000;

export const priceMinorSchema = z.int().min(0).max(MAX_PRICE_MINOR);

const CURRENCIES = new Set(Intl.supportedValuesOf("currency"));
export const currencySchema = z
  .string()
  .toUpperCase()
  .refine((code) => CURRENCIES.has(code), "Not an ISO 4217 currency code, such as USD");

// Intl gives the digits people usually write, which for these currencies differs from ISO 4217's minor unit.
const ISO_DIGITS: [number, string][] = [
  [2, "AFN ALL COP HUF IDR IRR KPW LAK LBP MGA MMK PKR RSD SLL SOS SYP YER"],
  [3, "IQD"],
];
const digitsByCurrency = new Map(
  ISO_DIGITS.flatMap(([digits, codes]) => codes.split(" ").map((code) => [code, digits])),
);

/** Decimal places of the ISO 4217 minor unit: 2 for USD, 0 for JPY, 3 for KWD. */
export function minorDigits(currency: string): number {
  let digits = digitsByCurrency.get(currency);
  if (digits === undefined) {
    digits = new Intl.NumberFormat("en", { style: "currency", currency }).resolvedOptions().maximumFractionDigits ?? 2;
    digitsByCurrency.set(currency, digits);
  }
  return digits;
}

export function minorPerMajor(currency: string): number {
  return [1, 10, 100, 1_000, 10_000][minorDigits(currency)];
}

/** Rounds to the nearest minor unit. */
export function toMinor(major: number, currency: string): number {
  return Math.round(major * minorPerMajor(currency));
}

export function toMajor(minor: number, currency: string): number {
  return minor / minorPerMajor(currency);
}
