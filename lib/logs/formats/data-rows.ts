import { columnKey } from "../column-names";
import { MAX_ROWS, tooManyRows } from "../limits";
import { HEADER_SEARCH_ROWS } from "./header";
import { cellText, isBlank, type Batch, type Row, type Sheet } from "./sheet";

const TOTAL = /^\s*((grand |sub-?)?totals?|sum|summe|gesamt|totale|totaal|合計|合计|итого)\s*:?\s*$/i;

/** The sheet's batches, less a last row of totals. */
export async function* dataBatches(sheet: Sheet): AsyncGenerator<Batch> {
  let held: Batch | null = null;
  for await (const batch of sheet.batches) {
    const { rows, firstRow } = batch;
    if (firstRow + rows.length > MAX_ROWS + HEADER_SEARCH_ROWS) throw tooManyRows();
    const last = rows.findLastIndex((row) => !isLayoutRow(row, sheet));
    if (last < 0) continue;
    if (held) yield held;
    held = looksLikeTotal(rows[last]) ? { ...batch, rows: [rows[last]], firstRow: firstRow + last } : null;
    yield held ? { ...batch, rows: rows.slice(0, last) } : batch;
  }
}

/** Empty rows, comments, code fences and the header again, as when files are joined, are not offers at all. */
export function isLayoutRow(row: Row, { header, delimiter }: Sheet): boolean {
  if (row.fault) return false;
  if (row.every(isBlank)) return true;
  if (delimiter !== undefined && row.length === 1 && /^\s*(#|```)/.test(cellText(row[0]))) return true;
  return header.every((name, place) => columnKey(name) === columnKey(cellText(row[place])));
}

/** Such a row is a sum of the others if it is the last one, and has blanks where they have words. */
function looksLikeTotal(row: Row): boolean {
  const label = row[0];
  return typeof label === "string" && label.length < 16 && TOTAL.test(label) && row.some(isBlank);
}

/** A missing or extra separator moves every later cell into its neighbour's column, so such a row is never read. */
export function shapeFault(row: Row, { header, delimiter }: Sheet): string | null {
  if (row.fault) return `the line ${row.fault}`;
  if (delimiter === undefined || row.length === header.length) return null;
  if (row.length < header.length) return "the row has fewer cells than the header";
  return row.slice(header.length).every(isBlank) ? null : "the row has more cells than the header";
}
