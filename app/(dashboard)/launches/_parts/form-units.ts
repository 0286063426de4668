import { z } from "zod";
import { minorDigits, minorPerMajor, toMinor } from "@/lib/engine/money";
import { Refusal } from "@/lib/refusal";

/** 0.07 × 100 is not 7 in binary, and what a person typed should come back as they typed it. */
const tidy = (value: number) => Number(value.toPrecision(12));

export const toPercentage = (share: number) => tidy(share * 100);
export const toShare = (percentage: number) => tidy(percentage / 100);

export const numberField = z.coerce.number("Give a number");
export const percentageField = numberField.transform(toShare);

/** A typed amount in minor units. It is refused, never rounded, when the currency has no such coin. */
export function typedMinor(major: number, currency: string, field: string): number {
  const minor = toMinor(major, currency);
  if (major < 0) throw new Refusal("invalid", "The amount cannot be negative", field);
  if (Math.abs(major * minorPerMajor(currency) - minor) < 1e-3) return minor;
  throw new Refusal("invalid", `${currency} has ${minorDigits(currency) || "no"} decimal places`, field);
}
