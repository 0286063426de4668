import { DAY_MS } from "@/lib/durations";
import { plainNumber, spellsBlank } from "@/lib/engine/spellings";
import { cellText, type Cell } from "../formats/sheet";
import { readAmbiguous, type Convention } from "./convention";
import type { ShortYears } from "./short-years";

export type DateOrder = "day-first" | "month-first";

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const DAY = /^(\d{1,4}|[a-z]{3,9})[-/. ]+(\d{1,2}|[a-z]{3,9})[-/., ]+(\d{1,4})(?:[t, ]+(.*))?$/;
const CLOCK =
  /^(?:at )?(\d{1,2}):(\d\d)(?::(\d\d(?:[.,]\d+)?))? ?(?:([ap])\.? ?m\.?)? ?(?:z|(?:utc|gmt)?(?: ?([-+])(1[0-4]|0?\d):?(\d\d)?(?: \(.*\))?)?)(?: utc)?$/;
const WEEKDAY = /^(?:sun|mon|tue|wed|thu|fri|sat)[a-z]*[., ]+/;
/** 20260131T120000Z, or 20260131120000, which is too long for milliseconds since 1970 and too short for microseconds. */
const COMPACT = /^(\d{4})(\d\d)(\d\d)t?([01]\d|2[0-3])([0-5]\d)([0-5]\d)(?!\d)/;
const LONGEST_TIME = 100;
/** `Date.parse` is quick, but would roll 31 February over into March. */
const UTC_INSTANT = /^\d{4}-(?!02-29|02-30)\d\d-(?!31)\d\d(T\d\d:\d\d:\d\d(\.\d+)?Z)?$/;
/** Spreadsheets count days from 30 December 1899. */
const SERIAL_OF_1970 = 25_569;
const [EARLIEST_MS, LATEST_MS] = [Date.UTC(1980, 0), Date.UTC(2100, 0)];

/** Epoch milliseconds, NaN for a blank, or undefined for what is not a time. One with no zone is read as UTC. */
export function readTime(
  cell: Cell,
  row: number,
  convention: Convention<DateOrder>,
  years?: ShortYears,
): number | undefined {
  const isCompact = typeof cell === "number" && cell >= 1e13 && cell < 1e14;
  const time =
    typeof cell === "string" || isCompact ? readWritten(String(cell), row, convention, years) : readTyped(cell);
  if (isPlausible(time)) return time;
  return spellsBlank(cellText(cell)) ? NaN : undefined;
}

const isPlausible = (time: number) => time >= EARLIEST_MS && time < LATEST_MS;

/** A number is a spreadsheet's day, a date such as 20260131, or seconds to nanoseconds since 1970. Only one can fit. */
function readTyped(cell: Exclude<Cell, string>): number {
  if (cell instanceof Date) return cell.getTime();
  if (typeof cell !== "number") return NaN;
  const compact = Date.UTC(Math.floor(cell / 10_000), (Math.floor(cell / 100) % 100) - 1, cell % 100);
  const readings = [
    (cell - SERIAL_OF_1970) * DAY_MS,
    cell > 1e7 ? compact : NaN,
    cell * 1e3,
    cell,
    cell / 1e3,
    cell / 1e6,
  ];
  return readings.find(isPlausible) ?? NaN;
}

function readWritten(cell: string, row: number, convention: Convention<DateOrder>, years?: ShortYears): number {
  if (UTC_INSTANT.test(cell)) return Date.parse(cell);
  const text = cell.trim().normalize("NFKC").toLowerCase().replace(WEEKDAY, "").replace(COMPACT, "$1-$2-$3 $4:$5:$6");
  const parts = text.length > LONGEST_TIME ? null : DAY.exec(text);
  if (!parts) return readTyped(plainNumber(text.replace(",", ".")));

  const [, first, second, third, clock] = parts;
  years?.see(first, second, third, row, text);
  let [year, month, day] = [third, second, first];
  if (/^\d{4}$/.test(first)) [year, day] = [first, third];
  else if (isMonthFirst(first, second, row, text, convention)) [month, day] = [first, second];
  const monthIndex = /\d/.test(month) ? Number(month) - 1 : MONTHS.indexOf(month.slice(0, 3));
  const midnight = Date.UTC(Number(year) + (year.length <= 2 ? 2_000 : 0), monthIndex, Number(day));
  return new Date(midnight).getUTCMonth() === monthIndex ? midnight + (clock ? sinceMidnightMs(clock) : 0) : NaN;
}

function isMonthFirst(first: string, second: string, row: number, text: string, convention: Convention<DateOrder>) {
  if (/\D/.test(first + second)) return /\D/.test(first);
  if (Number(first) === Number(second)) return false;
  if (Number(first) <= 12 && Number(second) <= 12) return readAmbiguous(convention, row, text) === "month-first";
  convention.shown.add(Number(first) > 12 ? "day-first" : "month-first");
  return Number(first) <= 12;
}

function sinceMidnightMs(clock: string): number {
  const parts = CLOCK.exec(clock);
  if (!parts) return NaN;
  const [, hours, minutes, seconds = "0", half, sign, zoneHours = 0, zoneMinutes = 0] = parts;
  const hour = half ? (Number(hours) % 12) + (half === "p" ? 12 : 0) : Number(hours);
  const zone = (sign === "-" ? -1 : 1) * (Number(zoneHours) * 60 + Number(zoneMinutes));
  return Math.round(((hour * 60 + Number(minutes) - zone) * 60 + Number(seconds.replace(",", "."))) * 1_000);
}
