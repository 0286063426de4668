import type { Baseline } from "@/lib/engine/baseline";
import { toMinor } from "@/lib/engine/money";
import { formatMoney, formatNumber, formatPercent } from "@/lib/format";
import type { LoggingPolicy } from "./logging-policy";
import { declaredBaseline } from "./policy-baseline";

const LISTED = 6;
const listed = (items: string[]) =>
  items.slice(0, LISTED).join(", ") + (items.length > LISTED ? ` and ${items.length - LISTED} more` : "");

export function describeBaseline(baseline: Baseline, currency: string): string {
  const money = (minor: number) => formatMoney(minor, currency);
  switch (baseline.kind) {
    case "constant":
      return `${money(baseline.priceMinor)} for everyone`;
    case "table":
      return `By ${baseline.feature}: ${listed(baseline.prices.map(({ level, priceMinor }) => `${level} ${money(priceMinor)}`))}`;
    case "column":
      return `Sent with each offer, at most ${money(baseline.highestMinor)}`;
    case "linear": {
      const declared = declaredBaseline(baseline, currency);
      const slopes = Object.entries(declared.kind === "linear" ? declared.slopes : {});
      const terms = slopes.map(
        ([name, slope]) => ` ${slope < 0 ? "−" : "+"} ${formatNumber(Math.abs(slope), 6)} × ${name}`,
      );
      return `${money(baseline.interceptMinor)}${terms.join("")}, at most ${money(baseline.highestMinor)}`;
    }
  }
}

export function describeRandomization({ randomization, currency }: LoggingPolicy): string {
  const money = (major: number) => formatMoney(toMinor(major, currency), currency);
  switch (randomization.kind) {
    case "none":
      return "Everyone saw the baseline price";
    case "uniform":
      return `${formatPercent(randomization.share)} of prices drawn evenly from ${money(randomization.low)} to ${money(randomization.high)}`;
    case "arms":
      return `A price test: ${listed(randomization.arms.map((arm) => `${money(arm.price)} (${formatPercent(arm.probability)})`))}`;
    case "column":
      return `Each price's ${randomization.estimated ? "estimated" : "recorded"} probability is in the column ${randomization.column}`;
    case "unknown":
      return "Not known, so the chance of the baseline price is estimated";
  }
}
