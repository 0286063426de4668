import { plainNumber, spellsBlank } from "@/lib/engine/spellings";
import type { Cell } from "../formats/sheet";
import { readAmbiguous, type Convention } from "./convention";

export type DecimalMark = "." | ",";

/** NaN for a blank, and undefined for what is not a number. */
export type ReadNumber = (cell: Cell, row: number) => number | undefined;

/** What may stand beside the digits, in lower case, and what it multiplies them by. */
export type Units = (unit: string) => number | undefined;

const POWERS_OF_TEN = Array.from({ length: 16 }, (_, power) => Number(`1e${power}`));
const [ZERO, POINT, MINUS] = [..."0.-"].map((character) => character.charCodeAt(0));
const LONGEST_NUMBER = 64;
const PARTS = /^([-+]?)([^\d.,+-]*(?:[a-z]\.)?) ?([-+]?)([\d.,][\d.,' ]*?)(e[-+]?\d+)? ?([^\d.,' ]\D*)?$/;

export function numberReader(convention: Convention<DecimalMark>, units: Units): ReadNumber {
  let hasShownPoint = false;
  return (cell, row) => {
    if (typeof cell === "number") return Number.isFinite(cell) || Number.isNaN(cell) ? cell : undefined;
    if (typeof cell !== "string") return cell === null || cell === undefined ? NaN : undefined;

    // Nearly every cell is plain digits, with at most one point. Up to 15 digits, this division is exact.
    const start = cell.charCodeAt(0) === MINUS ? 1 : 0;
    let digits = 0;
    let point = -1;
    for (let index = start; index < cell.length; index++) {
      const code = cell.charCodeAt(index);
      if (code >= ZERO && code <= ZERO + 9) digits = digits * 10 + (code - ZERO);
      else if (code === POINT && point < 0) point = index;
      else return readWritten(cell, row, convention, units);
    }
    const places = point < 0 ? 0 : cell.length - point - 1;
    if (cell === "") return NaN;
    if (cell.length === start || point === start || cell.length > LONGEST_NUMBER)
      return readWritten(cell, row, convention, units);
    if (places === 3 && point - start <= 3 && cell.charCodeAt(start) !== ZERO) {
      if (readAmbiguous(convention, row, cell) === ",") return start ? -digits : digits;
    } else if (places > 0 && !hasShownPoint) {
      hasShownPoint = true;
      convention.shown.add(".");
    }
    return cell.length > 15 ? Number(cell) : (start ? -digits : digits) / POWERS_OF_TEN[places];
  };
}

/** A number as people write it: "€ 1.234,50", "(39.00)", "29,-", "1 234", "２９". */
function readWritten(cell: string, row: number, convention: Convention<DecimalMark>, units: Units): number | undefined {
  if (spellsBlank(cell)) return NaN;
  const trimmed = cell.trim();
  if (trimmed.length > LONGEST_NUMBER) return undefined;
  const text = trimmed
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\p{Cf}\0]/gu, "")
    .replace(/^'|^="(.*)"$/, "$1")
    .replace(/[−–]/g, "-")
    .replaceAll("’", "'")
    .replace(/^\((.*)\)$/, "-$1")
    .replace(/(\d)[.,]--?(?=\D*$)/, "$1");
  const parts = PARTS.exec(text);
  if (!parts) return isAccountingZero(text, units) ? 0 : undefined;
  const [, signBefore, unitBefore, signAfter, digits, exponent = "", unitAfter = ""] = parts;
  const [before, after] = [unitBefore, unitAfter].map((unit) => (unit.trim() === "" ? 1 : units(unit.trim())));
  if (before === undefined || after === undefined) return undefined;

  const readings = ([".", ","] as const).flatMap((mark) => (WRITTEN_WITH[mark].test(digits) ? [mark] : []));
  if (readings.length === 0) return undefined;
  let [mark] = readings;
  if (readings.length === 1 || (exponent !== "" && /[.,]/.test(digits))) {
    if (readings.length > 1) mark = digits.includes(",") ? "," : ".";
    convention.shown.add(mark);
  } else if (/[.,]/.test(digits)) mark = readAmbiguous(convention, row, trimmed);
  const plain = digits.replace(mark === "." ? /[,' ]/g : /[.' ]/g, "").replace(",", ".");
  const value = plainNumber(signBefore + signAfter + plain + exponent) * before * after;
  return Number.isFinite(value) ? value : undefined;
}

/** Excel's accounting format writes zero as a dash beside the currency's sign. */
function isAccountingZero(text: string, units: Units): boolean {
  return /^-[^-]+$|^[^-]+-$/.test(text) && units(text.replace("-", "").trim()) === 1;
}

/** Groups are of three digits, or in the Indian way of two and then three. */
const WRITTEN_WITH = {
  ".": /^(\d*|[1-9]\d{0,2}([,' ]\d{3})+|[1-9]\d?(,\d\d)+,\d{3})(\.\d*)?$/,
  ",": /^(\d*|[1-9]\d{0,2}([.' ]\d{3})+)(,\d*)?$/,
};

const CURRENCY_WORDS: Record<string, string[]> = {
  CHF: ["fr", "sfr"],
  CNY: ["元", "rmb"],
  EUR: ["euro", "euros"],
  INR: ["rs"],
  JPY: ["円", "yen"],
  KRW: ["원"],
  KWD: ["kd"],
  USD: ["us$"],
};

/** Only the policy's own currency: a price in another is not the same price. */
export function moneyUnits(currency: string): Units {
  const symbols = (["symbol", "narrowSymbol"] as const).map((currencyDisplay) => {
    const parts = new Intl.NumberFormat("en", { style: "currency", currency, currencyDisplay }).formatToParts(1);
    return parts.find((part) => part.type === "currency")?.value ?? currency;
  });
  const names = [currency, ...symbols, ...(CURRENCY_WORDS[currency] ?? [])];
  const known = new Set(names.map((name) => name.normalize("NFKC").toLowerCase()));
  return (unit) => (known.has(unit.replace(/\.$/, "")) ? 1 : undefined);
}

/** A spreadsheet stores 25% as 0.25, so the text means that too. */
export const shareUnits: Units = (unit) => (unit === "%" ? 0.01 : undefined);

export function featureUnits(currency: string): Units {
  const money = moneyUnits(currency);
  return (unit) => (/^\p{Sc}$/u.test(unit) ? 1 : (money(unit) ?? shareUnits(unit)));
}
