import { promisify } from "node:util";
import { deflateRaw, inflateRaw } from "node:zlib";
import {
  cellsOf,
  contextColumns,
  emptyTable,
  offerColumns,
  withSortedLevels,
  type LogLayout,
  type LogTable,
} from "./log-table";
import { release } from "./release";

export const PAGE_ROWS = 16_384;

/** Some records as they are stored. Each page has its own levels, so erasing a level's last row erases the level. */
export interface StoredPage {
  offers: Uint8Array;
  /** Features, strata and which rows are erased. Null once all are. */
  contexts: Uint8Array | null;
  levels: string | null;
}

export const bytesOf = (view: ArrayBufferView) => new Uint8Array(view.buffer, view.byteOffset, view.byteLength);

/** Both run off the event loop. The fastest level gives most of the saving, and one large chunk saves joining many. */
export const deflate = (bytes: Uint8Array) => promisify(deflateRaw)(bytes, { level: 1, chunkSize: 1 << 19 });
export const inflate = (bytes: Uint8Array) => promisify(inflateRaw)(bytes, { chunkSize: 5 << 18 });

export async function packPage(page: LogTable): Promise<StoredPage> {
  const columns = contextColumns(page).map((column) =>
    column.type === "category" ? withSortedLevels(column) : column,
  );
  const pack = (arrays: ArrayBufferView[]) => deflate(Buffer.concat(arrays.map(bytesOf)));
  const [offers, contexts] = await Promise.all([
    pack([...offerColumns(page).values()]),
    pack([...columns.map(cellsOf), page.erased ?? new Uint8Array(page.count)]),
  ]);
  const levels = columns.map((column) => (column.type === "category" ? column.levels : []));
  return { offers, contexts, levels: JSON.stringify(levels) };
}

/** `page` counts from 0, and `rows` is the whole log's. */
export async function unpackPage(stored: StoredPage, layout: LogLayout, page: number, rows: number) {
  const count = Math.min(PAGE_ROWS, rows - page * PAGE_ROWS);
  const table = { ...emptyTable(layout, count), erased: new Uint8Array(count) };
  const columns = contextColumns(table);
  await unpack(stored.offers, [...offerColumns(table).values()]);
  if (stored.contexts === null || stored.levels === null) {
    for (let row = 0; row < count; row++) blankRow(table, row);
    return table;
  }
  await unpack(stored.contexts, [...columns.map(cellsOf), table.erased]);
  const levels: string[][] = JSON.parse(stored.levels);
  columns.forEach((column, index) => column.type === "category" && (column.levels = levels[index]));
  return table;
}

async function unpack(deflated: Uint8Array, into: ArrayBufferView[]): Promise<void> {
  const bytes = await inflate(deflated);
  let offset = 0;
  for (const array of into) bytesOf(array).set(bytes.subarray(offset, (offset += array.byteLength)));
  release(bytes);
}

/** Forgets what the row says of its customer. Its prices, outcome and propensity stay. */
export function blankRow(table: LogTable & { erased: Uint8Array }, row: number): void {
  table.erased[row] = 1;
  for (const column of contextColumns(table)) {
    if (column.type === "category") column.codes[row] = codeFor(column.levels, "");
    else column.values[row] = NaN;
  }
}

function codeFor(levels: string[], level: string): number {
  const code = levels.indexOf(level);
  return code >= 0 ? code : levels.push(level) - 1;
}

/** Copies a page into the whole log's table, translating its codes. */
export function placePage(table: LogTable, page: LogTable, start: number): void {
  const offers = offerColumns(table);
  for (const [name, array] of offerColumns(page)) offers.get(name)?.set(array, start);
  if (page.erased) table.erased?.set(page.erased, start);
  const sources = contextColumns(page);
  contextColumns(table).forEach((column, index) => {
    const source = sources[index];
    if (column.type !== "category" || source.type !== "category") return cellsOf(column).set(cellsOf(source), start);
    const codes = source.levels.map((level) => codeFor(column.levels, level));
    for (let row = 0; row < page.count; row++) column.codes[start + row] = codes[source.codes[row]];
  });
}
