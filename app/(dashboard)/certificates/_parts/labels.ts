import type { Method, PriceRange, PropensitySource } from "@/lib/certify/report";
import { formatMoney } from "@/lib/format";

export const METHOD_LABELS: Record<Method, { name: string; why: string }> = {
  "clopper-pearson": {
    name: "Clopper–Pearson",
    why: "There is one baseline price and every customer had the same chance of it, so the bound is exact.",
  },
  betting: {
    name: "Betting bound",
    why: "The baseline price varies and every customer had the same chance of theirs, so it uses the baseline rows as they are.",
  },
  "weighted-betting": {
    name: "Betting bound on weighted scores",
    why: "Each baseline row is weighted to stand for the customers like it.",
  },
  "doubly-robust-betting": {
    name: "Betting bound on doubly robust scores",
    why: "Baseline rows are weighted, and a revenue model fitted on other rows takes out noise. The bound holds even if that model is wrong.",
  },
};

export const SOURCE_LABELS: Record<PropensitySource, string> = {
  logged: "Logged",
  "supplied-estimate": "Supplied estimates",
  fitted: "Fitted estimates",
};

export function formatRange({ lowestMinor, highestMinor }: PriceRange, currency: string): string {
  const [lowest, highest] = [lowestMinor, highestMinor].map((minor) => formatMoney(minor, currency));
  return lowestMinor === highestMinor ? lowest : `${lowest} to ${highest}`;
}
