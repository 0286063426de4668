import { dataBatches, isLayoutRow, shapeFault } from "./formats/data-rows";
import { openSheet } from "./formats/open-sheet";
import { cellText, type LogFile, type Row } from "./formats/sheet";
import type { FileOptions } from "./logging-policy";
import { profileColumn, type ColumnProfile } from "./profile-columns";
import { proposePolicy } from "./propose-policy";

/** Of a text file, a preview reads no more than this. */
export const PREVIEW_BYTES = 8 * 1024 ** 2;
const SAMPLED_CELLS = 200_000;
const SHOWN_ROWS = 6;

export interface PreviewOptions {
  currency: string;
  file: FileOptions;
  knownPrice?: number;
}

/** The top of a file, what each column seems to hold, and a policy to start from. */
export async function previewFile(file: LogFile, { currency, file: options, knownPrice }: PreviewOptions) {
  const sheet = await openSheet(file, options);
  const { format, header, sheetNames = [] } = sheet;
  const isText = format !== "Excel" && format !== "Parquet";
  const rows: Row[] = [];
  let share = 1;
  for await (const batch of dataBatches(sheet)) {
    rows.push(...batch.rows.filter((row) => !isLayoutRow(row, sheet) && shapeFault(row, sheet) === null));
    ({ share } = batch);
    if (rows.length * header.length > SAMPLED_CELLS || (isText && share * file.byteLength > PREVIEW_BYTES / 2)) break;
  }

  const sampled = header.map((name, place) => profileColumn(name, rows.map((row) => row[place]), currency, options.decimalMark));
  return {
    format,
    sheetNames,
    /** Exact when the whole file was sampled. */
    estimatedRows: Math.round(rows.length / share),
    sampledRows: rows.length,
    rows: rows.slice(0, SHOWN_ROWS).map((row) => header.map((_, place) => cellText(row[place]).slice(0, 80))),
    columns: sampled.map(({ words, numbers, ...profile }): ColumnProfile => profile),
    proposal: proposePolicy(sampled, currency, knownPrice),
  };
}
export type FilePreview = Awaited<ReturnType<typeof previewFile>>;
