import { DAY_MS, HOUR_MS, MINUTE_MS } from "./durations";
import { minorDigits, toMajor } from "./engine/money";

const numberFormats = new Map<string, Intl.NumberFormat>();

function formatWith(value: number, options: Intl.NumberFormatOptions): string {
  if (!Number.isFinite(value)) return "—";
  const name = JSON.stringify(options);
  const format = numberFormats.get(name) ?? new Intl.NumberFormat("en", { signDisplay: "negative", ...options });
  numberFormats.set(name, format);
  return format.format(value);
}

/** "1,234.57". A value too small for `digits` keeps two significant figures, so it never reads as zero. */
export function formatNumber(value: number, digits = 2): string {
  const tiny = digits > 0 && Math.abs(value) < 10 ** -digits;
  return formatWith(value, tiny ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: digits });
}

const digitsToKeepThree = (size: number) => (size >= 100 ? 0 : size >= 10 ? 1 : size >= 1 ? 2 : 4);

/** "$1,234.50". A small average, such as a floor per offer, keeps three significant digits: "$0.0412". */
export function formatMoney(minor: number, currency: string, extraDigits = digitsToKeepThree(Math.abs(minor))): string {
  const digits = minorDigits(currency);
  const places = { minimumFractionDigits: digits, maximumFractionDigits: digits + extraDigits };
  return formatWith(toMajor(minor, currency), { style: "currency", currency, ...places });
}

/** "1.2M", or "$1.2M" for major units of a currency. */
export function formatCompact(value: number, currency?: string): string {
  const money = currency ? ({ style: "currency", currency } as const) : {};
  return formatWith(value, { notation: "compact", maximumSignificantDigits: 3, ...money });
}

/** 0.125 is "12.5%". */
export function formatPercent(share: number, digits = 1): string {
  return Number.isFinite(share) ? `${formatNumber(share * 100, digits)}%` : "—";
}

/** Three significant figures, for shares that may be tiny: 0.00012345 is "0.0123%". */
export function formatShare(share: number): string {
  return formatWith(share, { style: "percent", maximumSignificantDigits: 3 });
}

const signOf = (value: number) => (value < 0 ? "−" : value > 0 ? "+" : "");

/** For a difference: "+$1.20" or "−$1.20". */
export function signedMoney(minor: number, currency: string): string {
  return signOf(Math.round(minor)) + formatMoney(Math.abs(minor), currency);
}

export function signedPercent(share: number): string {
  return Number.isFinite(share) ? signOf(share) + formatPercent(Math.abs(share)) : "—";
}

/** "1 quote", "2,000 quotes". */
export function formatCount(count: number, noun: string, plural = `${noun}s`): string {
  return `${formatNumber(count)} ${count === 1 ? noun : plural}`;
}

const UNITS_MS = { day: DAY_MS, hour: HOUR_MS, minute: MINUTE_MS, second: 1_000 };

/** "1.5 hours", in the largest unit that fits. */
export function formatDuration(durationMs: number): string {
  for (const [unit, unitMs] of Object.entries(UNITS_MS)) {
    if (Math.abs(durationMs) >= unitMs) return formatCount(Math.round((durationMs / unitMs) * 10) / 10, unit);
  }
  return `${formatNumber(durationMs, 0)} ms`;
}

const DAY = { month: "short", day: "numeric" } as const;
const CLOCK = { hour: "2-digit", minute: "2-digit", hourCycle: "h23" } as const;
const TIME_STYLES = {
  /** Jan 2, 2027, 16:05 UTC */
  minute: { year: "numeric", ...DAY, ...CLOCK, timeZoneName: "short" },
  second: { year: "numeric", ...DAY, ...CLOCK, second: "2-digit", timeZoneName: "short" },
  /** Jan 2, 2027 */
  date: { year: "numeric", ...DAY },
  /** These two are for axes, whose label names the zone. */
  day: DAY,
  hour: { ...DAY, ...CLOCK },
} satisfies Record<string, Intl.DateTimeFormatOptions>;
export type TimeStyle = keyof typeof TIME_STYLES;

const timeFormats = new Map<string, Intl.DateTimeFormat>();

export function formatTime(at: number | Date, timeZone: string, style: TimeStyle = "minute"): string {
  const name = `${style} ${timeZone}`;
  const format = timeFormats.get(name) ?? new Intl.DateTimeFormat("en", { ...TIME_STYLES[style], timeZone });
  timeFormats.set(name, format);
  return format.format(at);
}
