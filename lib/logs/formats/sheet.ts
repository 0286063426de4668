import type { FileOptions } from "../logging-policy";

/** Bytes that can be read in any order. The format is told from them, never from a file's name. */
export interface LogFile {
  byteLength: number;
  /** A copy, which the caller may use up. */
  slice(start: number, end?: number): Promise<ArrayBuffer>;
  /** If given, a binary format is opened through this, out of harm's way, and not in this process. */
  openApart?(options: SheetOptions): Promise<Sheet>;
}

export function fileOfBytes(bytes: Uint8Array): LogFile {
  return { byteLength: bytes.length, slice: async (start, end) => new Uint8Array(bytes.subarray(start, end)).buffer };
}

/** Null for text, which unlike these can be read from its start alone. */
export function binaryFormat(start: Uint8Array): "Excel" | "Parquet" | null {
  const mark = String.fromCharCode(...start.subarray(0, 4));
  return mark === "PK\x03\x04" ? "Excel" : mark === "PAR1" ? "Parquet" : null;
}

/** Text formats give only strings. A blank is "", null or undefined. */
export type Cell = string | number | boolean | Date | null | undefined;

/** A row that could not be split into cells carries the reason, and its text as its one cell. */
export type Row = Cell[] & { fault?: string };

export interface Batch {
  rows: Row[];
  /** As a spreadsheet numbers rows: from 1, counting the header and empty rows. */
  firstRow: number;
  /** How much of the file has been read, from 0 to 1. */
  share: number;
}

/** A file's table, in whichever format. */
export interface Sheet {
  format: string;
  header: string[];
  /** The rows below the header. They can be read once. */
  batches: AsyncIterable<Batch> | Iterable<Batch>;
  /** The field separator, in a delimited file. Only there can a row have too few or too many cells. */
  delimiter?: string;
  /** A workbook's sheets, with the one that is being read first. */
  sheetNames?: string[];
}

export interface SheetOptions extends FileOptions {
  /** The columns that will be used. Naming them finds the header for certain, and lets a format skip the others. */
  wanted?: string[];
}

export function cellText(cell: Cell): string {
  if (cell instanceof Date) return Number.isNaN(cell.getTime()) ? "" : cell.toISOString();
  return String(cell ?? "");
}

export function isBlank(cell: Cell): boolean {
  return typeof cell === "string" ? cell.trim() === "" : cell === null || cell === undefined;
}

/** Any value of a typed format. A list or an object stays as its JSON, which is no number and no yes or no. */
export function toCell(value: unknown): Cell {
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (typeof value !== "object" || value === null || value instanceof Date) return value as Cell;
  return JSON.stringify(value, (_, inner) => (typeof inner === "bigint" ? String(inner) : inner));
}
