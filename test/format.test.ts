import { expect, test } from "vitest";
import { formatChartValue } from "@/app/_components/chart-format";
import { formatCount, formatDuration, formatMoney, formatNumber, formatPercent, formatTime } from "@/lib/format";

test("a small figure never reads as zero, and a missing one never as NaN", () => {
  expect([1234.567, 0.00042, -0, NaN].map((value) => formatNumber(value))).toEqual(["1,234.57", "0.00042", "0", "—"]);
  expect([0.125, 0.00003, Infinity].map((share) => formatPercent(share))).toEqual(["12.5%", "0.003%", "—"]);
});

test("a floor of less than a cent an offer does not read as nothing", () => {
  expect([0.412, 59.33, 50, 1_285.4].map((minor) => formatMoney(minor, "USD"))).toEqual([
    "$0.00412",
    "$0.593",
    "$0.50",
    "$12.85",
  ]);
});

test("counts and durations agree with their nouns", () => {
  expect([1, 2_000].map((count) => formatCount(count, "quote"))).toEqual(["1 quote", "2,000 quotes"]);
  expect([250, 60_000, 5_400_000, 604_800_000].map(formatDuration)).toEqual([
    "250 ms",
    "1 minute",
    "1.5 hours",
    "7 days",
  ]);
});

test("a time carries its zone", () => {
  expect(formatTime(Date.UTC(2026, 0, 16, 0, 0, 1), "America/Los_Angeles", "second")).toBe(
    "Jan 15, 2026, 16:00:01 PST",
  );
});

test("charts read money in each currency's minor unit", () => {
  const shown = ["USD", "JPY", "KWD"].map((currency) => formatChartValue(12_345, { currency }, "UTC"));
  expect(shown).toEqual(["$123.45", "¥12,345", "KWD\u00a012.345"]);
  expect(formatChartValue(123_456_789, { currency: "USD" }, "UTC", true)).toBe("$1.23M");
});
