import { minorDigits } from "@/lib/engine/money";
import { Refusal } from "@/lib/refusal";
import { assume, type Convention } from "./cells/convention";
import { featureUnits, moneyUnits, numberReader, type DecimalMark, type Units } from "./cells/numbers";
import { shortYears } from "./cells/short-years";
import { readTime, type DateOrder } from "./cells/times";
import { booleanReader, levelReader } from "./cells/words";
import type { Cell, Sheet } from "./formats/sheet";
import type { FeatureColumn } from "./log-table";
import type { LoggingPolicy } from "./logging-policy";
import { findColumn } from "./policy-columns";

/** Features are held in single precision. */
const LARGEST_FEATURE = 3e38;

/** Reads one column. NaN is a blank, and undefined is a cell that is not what the column `expects`. */
export interface ColumnReader {
  name: string;
  /** In the header, or −1 while a JSON Lines file has not yet shown the column. */
  place: number;
  expects: string;
  read(cell: Cell, row: number): number | undefined;
}

/** By column, what an earlier reading of the file found out. */
export interface Settled {
  marks: Map<string, DecimalMark>;
  dateOrder?: DateOrder;
}

/** Makes the readers of one pass over a file, and keeps track of how their columns are written. */
export function columnReaders(
  sheet: Sheet,
  { currency, file = {} }: Pick<LoggingPolicy, "currency" | "file">,
  settled: Settled,
) {
  const all: ColumnReader[] = [];
  const marks = new Map<string, Convention<DecimalMark>>();
  const moneyColumns = new Set<string>();
  const dates = assume(file.dateOrder ?? settled.dateOrder ?? "day-first");
  const years = shortYears();
  let timeColumn = "";

  const column = (name: string, expects: string, read: ColumnReader["read"]) =>
    all[all.push({ name, place: findColumn(sheet.header, name), expects, read }) - 1];
  const yesOrNo = (name: string) => column(name, "a yes or a no", booleanReader());

  function number(name: string, units: Units, expects = "a number"): ColumnReader {
    const convention = marks.get(name) ?? assume(file.decimalMark ?? settled.marks.get(name) ?? ".");
    marks.set(name, convention);
    return column(name, expects, numberReader(convention, units));
  }
  function money(name: string): ColumnReader {
    moneyColumns.add(name);
    return number(name, moneyUnits(currency), `an amount in ${currency}`);
  }
  function time(name: string): ColumnReader {
    timeColumn = name;
    return column(name, "a date or time such as 2026-01-31 14:05 -05:00", (cell, row) =>
      readTime(cell, row, dates, years),
    );
  }
  /** A category's reader adds each new level to the column given. */
  function context(feature: FeatureColumn): ColumnReader {
    if (feature.type === "category")
      return column(feature.name, "a short label", levelReader(feature.name, feature.levels));
    if (feature.type === "boolean") return yesOrNo(feature.name);
    const reader = number(feature.name, featureUnits(currency));
    const { read } = reader;
    reader.read = (cell, row) => {
      const value = read(cell, row);
      return value !== undefined && Math.abs(value) > LARGEST_FEATURE ? undefined : value;
    };
    return reader;
  }

  /** The mark of a column with cells such as "3.000": its own other cells decide, or else the rest of the file. */
  function markOf(name: string, { shown, ambiguous }: Convention<DecimalMark>): DecimalMark | undefined {
    const evidence = shown.size > 0 ? shown : new Set([...marks.values()].flatMap((other) => [...other.shown]));
    if (evidence.size > 0) return evidence.size === 1 ? [...evidence][0] : undefined;
    // Where commas separate fields, a point is a decimal point, unless that gives money more decimals than it has.
    const isPlain = sheet.delimiter === "," && !ambiguous?.text.includes(",");
    return isPlain && (!moneyColumns.has(name) || minorDigits(currency) === 3) ? "." : undefined;
  }

  /** After the last row. Null if ambiguous cells were read rightly, or else how to read them next time. */
  function settle(): Settled | null {
    const next: Settled = { marks: new Map() };
    let isRight = true;
    for (const [name, convention] of marks) {
      if (!convention.ambiguous || file.decimalMark) continue;
      const mark = markOf(name, convention);
      if (!mark) throw ambiguity(name, convention.ambiguous, "could be thousands or a decimal", "decimalMark");
      next.marks.set(name, mark);
      isRight &&= mark === convention.assumed;
    }
    const doubtfulYear = file.dateOrder || dates.shown.has("month-first") ? null : years.doubtful();
    if (doubtfulYear) throw yearAmbiguity(timeColumn, doubtfulYear);
    if (dates.ambiguous && !file.dateOrder) {
      if (dates.shown.size > 1) throw mixedDates(timeColumn, dates.ambiguous);
      if (dates.shown.size === 0)
        throw ambiguity(timeColumn, dates.ambiguous, "could have the day or the month first", "dateOrder");
      [next.dateOrder] = dates.shown;
      isRight &&= next.dateOrder === dates.assumed;
    }
    return isRight ? null : next;
  }

  let columnsKnown = sheet.header.length;
  /** Before each batch, since the header of JSON Lines grows. */
  function locate(): void {
    if (sheet.header.length === columnsKnown) return;
    columnsKnown = sheet.header.length;
    for (const reader of all) reader.place = findColumn(sheet.header, reader.name);
  }

  return { column, yesOrNo, number, money, time, context, settle, locate };
}
export type ColumnReaders = ReturnType<typeof columnReaders>;

/** Reads a file again if, and only if, later rows show that earlier ones such as "3.000" were read the wrong way. */
export async function untilSettled<Result extends object>(read: (settled: Settled) => Promise<Result | Settled>) {
  let reading: Result | Settled = { marks: new Map() };
  while ("marks" in reading) reading = await read(reading);
  return reading;
}

type Example = { row: number; text: string };

const CHOICES = { decimalMark: 'decimal mark, "." or ","', dateOrder: 'date order, "day-first" or "month-first"' };

function ambiguity(column: string, { row, text }: Example, why: string, option: keyof typeof CHOICES) {
  const message = `Row ${row}: ${column} ${JSON.stringify(text)} is ambiguous: it ${why}, and the other rows do not settle it. Set the ${CHOICES[option]} (file.${option} in the policy)`;
  return new Refusal("invalid", message, `file.${option}`);
}

function yearAmbiguity(column: string, { row, text }: Example) {
  const message = `Row ${row}: ${column} ${JSON.stringify(text)} is ambiguous: it could have the year first or last. Write years with four digits or, if the year is last, set the ${CHOICES.dateOrder} (file.dateOrder in the policy)`;
  return new Refusal("invalid", message, "file.dateOrder");
}

/** No date order is offered, since either would misread a part of the file. */
function mixedDates(column: string, { row, text }: Example) {
  const message = `Row ${row}: ${column} ${JSON.stringify(text)} is ambiguous: the column mixes day-first and month-first dates. Write them all one way, such as 2026-01-31`;
  return new Refusal("invalid", message);
}
