import { formatNumber } from "@/lib/format";
import { Refusal } from "@/lib/refusal";

export const MAX_FILE_BYTES = 2 * 1024 ** 3;
export const MAX_ROWS = 20_000_000;
export const MAX_COLUMNS = 1_000;
export const MAX_FEATURES = 50;
/** Of one category or stratum column. */
export const MAX_LEVELS = 1_000;
export const MAX_ROW_CHARACTERS = 1_000_000;
/** Rejected rows past this many are counted, but not kept for download. */
export const MAX_KEPT_REJECTIONS = 100_000;
/** A workbook is read whole, unlike the other formats. */
export const MAX_WORKBOOK_XML_BYTES = 100 * 1024 ** 2;
export const MAX_WORKBOOK_CELLS = 10_000_000;
/** A Parquet row group is read whole too, though only the columns that the policy names. */
export const MAX_ROW_GROUP_CELLS = 50_000_000;
export const MAX_LEVEL_CHARACTERS = 200;

export function pastLimit(what: string, limit: number, unit: string, advice = ""): Refusal {
  return new Refusal(
    "too-large",
    `${what} more than ${formatNumber(limit)} ${unit}, which is the limit. ${advice}`.trim(),
  );
}

export const fileTooLarge = () => pastLimit("The file is", MAX_FILE_BYTES / 1024 ** 3, "GB", "Import a shorter period");
export const tooManyRows = () => pastLimit("The file has", MAX_ROWS, "rows", "Import a shorter period");
export const tooManyColumns = () => pastLimit("The file has", MAX_COLUMNS, "columns", "Export only those you need");
export const rowTooLong = (row: number) =>
  pastLimit(`Row ${row} has`, MAX_ROW_CHARACTERS, "characters", "Look for a quotation mark that is never closed");
