import { toMajor } from "@/lib/engine/money";
import { formatCompact, formatMoney, formatNumber, formatPercent, formatTime } from "@/lib/format";

/** A format by name, because a server component cannot pass a function. `{ currency }` takes minor units. */
export type ChartFormat = "text" | "number" | "percent" | "day" | "hour" | { currency: string };

/** `brief` is for an axis, where there is little room. */
export function formatChartValue(value: unknown, format: ChartFormat, timeZone: string, brief = false): string {
  if (typeof value !== "number" || format === "text") return String(value ?? "—");
  if (format === "percent") return formatPercent(value, Math.abs(value) < 0.1 ? 2 : 1);
  if (format === "day" || format === "hour") return formatTime(value, timeZone, format);
  if (format === "number") return brief && Math.abs(value) >= 1_000 ? formatCompact(value) : formatNumber(value, 3);
  const major = toMajor(value, format.currency);
  return brief && (major === 0 || Math.abs(major) >= 1_000)
    ? formatCompact(major, format.currency)
    : formatMoney(value, format.currency);
}
