import { MAX_PRICE_MINOR, minorPerMajor } from "@/lib/engine/money";
import { spellsBlank } from "@/lib/engine/spellings";
import { shareUnits } from "./cells/numbers";
import { outcomeReader } from "./cells/words";
import type { ColumnReader, ColumnReaders } from "./column-readers";
import { customerKey, NO_CUSTOMER } from "./customer-key";
import { cellText, type Cell, type Row } from "./formats/sheet";
import { contextColumns, type LogTable } from "./log-table";
import type { LoggingPolicy } from "./logging-policy";
import { policyColumns } from "./policy-columns";
import { baselineRule } from "./record-baseline";

/** One in a million. A smaller probability is a fault in the log, and its weight would drown every other row. */
const LEAST_PROPENSITY = 1e-6;

/** What shops and analytics write for a visitor who is not signed in. */
const NOBODY = /^\s*(guest|anon|anonymous|unknown|undefined|\(not set\)|0{8}(-0{4}){3}-0{12})\s*$/i;

/** One row, once read. NaN stands for whatever could not be. */
export interface ReadRecord {
  priceMinor: number;
  baselineMinor: number;
  bought: number;
  propensity: number;
  drawn: number;
  customer: number;
  time: number;
  /** Features and then strata: numbers, and the codes of levels. */
  contexts: Float64Array;
  /** The first thing wrong with the row. `cause` is the same for every row with that fault, and quotes none of them. */
  fault: { cause: string; value: string } | null;
}

export function blankRecord(contextCount: number): ReadRecord {
  const contexts = new Float64Array(contextCount);
  return {
    priceMinor: NaN,
    baselineMinor: NaN,
    bought: NaN,
    propensity: NaN,
    drawn: NaN,
    customer: NaN,
    time: NaN,
    contexts,
    fault: null,
  };
}

/** The function returned gives the same object for every row, so that ten million rows make no garbage. */
export function recordReader(make: ColumnReaders, policy: LoggingPolicy, table: LogTable) {
  const names = policyColumns(policy);
  const readers = {
    price: make.money(names.price),
    outcome: make.column(names.outcome, "a yes or a no", outcomeReader(policy.outcomeValues)),
    baseline: names.baseline ? make.money(names.baseline) : null,
    propensity: names.propensity ? make.number(names.propensity, shareUnits) : null,
    flag: names.flag ? make.yesOrNo(names.flag) : null,
    customer: names.customer
      ? make.column(names.customer, "a whole id: digits were lost when it was stored as a number", readCustomer)
      : null,
    time: names.time ? make.time(names.time) : null,
    contexts: contextColumns(table).map(make.context),
  };
  const perMajor = minorPerMajor(policy.currency);
  const { randomization } = policy;
  const lowestMinor = randomization.kind === "uniform" ? Math.min(0, Math.round(randomization.low * perMajor)) : 0;
  const leastChance = randomization.kind === "column" ? (randomization.leastChance ?? 0) : 0;
  const baselineOf = baselineRule(policy, table);
  const record = blankRecord(readers.contexts.length);
  let cells: Row = [];
  let row = 0;

  function reject({ name, place }: ColumnReader, problem: string): number {
    record.fault ??= { cause: `${name} ${problem}`, value: cellText(cells[place]) };
    return NaN;
  }
  function optional(reader: ColumnReader): number {
    return reader.read(cells[reader.place], row) ?? reject(reader, `is not ${reader.expects}`);
  }
  function required(reader: ColumnReader): number {
    const value = optional(reader);
    return Number.isNaN(value) ? reject(reader, "is blank") : value;
  }
  function money(reader: ColumnReader, leastMinor: number): number {
    const minor = Math.round(required(reader) * perMajor) + 0;
    if (minor < leastMinor) return reject(reader, leastMinor < 0 ? "is below the lowest draw" : "is negative");
    return minor > MAX_PRICE_MINOR ? reject(reader, "is too large") : minor;
  }
  function probability(reader: ColumnReader): number {
    const value = required(reader);
    if (value <= 0 || value > 1) return reject(reader, "is not a probability above 0 and at most 1");
    // 1 − 0.9 falls a hair short of the 0.1 that it stands for.
    if (value < leastChance && value > leastChance * (1 - 1e-6)) return leastChance;
    return value < LEAST_PROPENSITY ? reject(reader, "is a probability below one in a million") : value;
  }

  return (rowCells: Row, rowNumber: number): ReadRecord => {
    cells = rowCells;
    row = rowNumber;
    record.fault = null;
    record.priceMinor = money(readers.price, lowestMinor);
    record.bought = required(readers.outcome);
    if (readers.propensity) record.propensity = probability(readers.propensity);
    if (readers.flag) record.drawn = required(readers.flag);
    if (readers.customer) record.customer = optional(readers.customer);
    if (readers.time) record.time = readers.customer ? required(readers.time) : optional(readers.time);
    for (let index = 0; index < readers.contexts.length; index++) {
      record.contexts[index] = optional(readers.contexts[index]);
    }
    record.baselineMinor = baselineOf(record, readers.baseline ? money(readers.baseline, 0) : null);
    return record;
  };
}

/** Spreadsheets round long ids to 1.23457E+15, and databases write NULL for none. Either would make many customers one. */
function readCustomer(cell: Cell): number | undefined {
  const id = cellText(cell);
  const isRounded =
    typeof cell === "number" ? Math.abs(cell) > Number.MAX_SAFE_INTEGER : /^\s*\d([.,]\d+)?e\+\d\d\s*$/i.test(id);
  if (isRounded) return undefined;
  // Neither is spelt with a digit above 0, which spares most ids the slower tests.
  return !/[1-9]/.test(id) && (spellsBlank(id) || NOBODY.test(id)) ? NO_CUSTOMER : customerKey(id);
}
