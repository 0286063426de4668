import Papa from "papaparse";

export const CSV_CONTENT_TYPE = "text/csv; charset=utf-8";
export type CsvCell = string | number | boolean | null | undefined;

/** Text that a spreadsheet would run as a formula. A plain negative number is not one. */
const FORMULA = /^(?!-\d+([.,]\d+)?$)(?:[\t\r]|\s*[=+\-@＝＋－＠])/;

/** RFC 4180 lines. Text that a spreadsheet would run gets a leading apostrophe, so that it stays text. */
export function csvLines(rows: CsvCell[][]): string {
  return rows.length === 0 ? "" : `${Papa.unparse(rows, { escapeFormulae: FORMULA })}\r\n`;
}

/** The first line of a file. Without the byte order mark, Excel does not read it as UTF-8. */
export function csvHeader(names: string[]): string {
  return `\ufeff${csvLines([names])}`;
}

export function csvFile(names: string[], rows: CsvCell[][]): string {
  return csvHeader(names) + csvLines(rows);
}
