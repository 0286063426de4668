import { isRefusal, Refusal } from "@/lib/refusal";
import { fileTooLarge, MAX_COLUMNS, MAX_FILE_BYTES, MAX_ROW_CHARACTERS, rowTooLong, tooManyColumns } from "../limits";
import { delimitedSheet } from "./delimited";
import { jsonLinesSheet } from "./json-lines";
import { binaryFormat, type LogFile, type Sheet, type SheetOptions } from "./sheet";
import { textChunks } from "./text-chunks";

const HEAD_CHARACTERS = 200_000;
const UNREADABLE_STARTS: [RegExp, string][] = [
  [/^\xd0\xcf.\xe0/, "an old .xls workbook, or one with a password. Save it as xlsx or CSV"],
  [/^(.\x8b|\(\xb5\/\xfd|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf)/s, "compressed. Unpack it first"],
  [/^%PDF/, "a PDF. Export the table as CSV or xlsx"],
  [/^\s*<(!doctype|html|\?xml)/i, "a web page or XML. Export the table as CSV or xlsx"],
  [/^\s*\[\s*[{[\]]/, "one JSON list. JSON Lines has one object on each line, with no brackets or commas between"],
];

/** Tells the format from the file's first bytes, and finds its header. */
export async function openSheet(file: LogFile, options: SheetOptions = {}): Promise<Sheet> {
  if (file.byteLength > MAX_FILE_BYTES) throw fileTooLarge();
  const start = Buffer.from(await file.slice(0, Math.min(64, file.byteLength)));
  const unreadable = UNREADABLE_STARTS.find(([pattern]) => pattern.test(start.toString("latin1")));
  if (unreadable) throw new Refusal("invalid", `The file is ${unreadable[1]}`);

  if (binaryFormat(start) && file.openApart) return file.openApart(options);
  let sheet: Sheet;
  // The libraries for these two are loaded only for a file that needs them.
  if (binaryFormat(start) === "Excel")
    sheet = await guarded("xlsx", (await import("./workbook")).workbookSheet(file, options));
  else if (binaryFormat(start) === "Parquet")
    sheet = await guarded("Parquet", (await import("./parquet")).parquetSheet(file, options));
  else sheet = await textSheet(file, options);
  if (sheet.header.length > MAX_COLUMNS) throw tooManyColumns();
  if (sheet.header.length === 0) throw new Refusal("invalid", "No column names were found at the top of the file");
  return sheet;
}

async function textSheet(file: LogFile, options: SheetOptions): Promise<Sheet> {
  let head = "";
  for await (const { text } of textChunks(file, options.encoding)) {
    head += text;
    if (head.length >= HEAD_CHARACTERS && /[\r\n]/.test(head)) break;
    if (head.length > MAX_ROW_CHARACTERS) throw rowTooLong(1);
  }
  if (head.trim() === "") throw new Refusal("invalid", "The file is empty");
  const chunks = textChunks(file, options.encoding);
  if (/^\s*\{\s*[\r\n]/.test(head))
    throw new Refusal(
      "invalid",
      "The file is JSON spread over many lines. JSON Lines has one whole object on each line",
    );
  const isJson = /^\s*((```|#|\/\/).*[\r\n]\s*)?\{/.test(head.slice(0, 1_000));
  return isJson ? jsonLinesSheet(head, chunks, options) : delimitedSheet(head, chunks, options);
}

/** A library says that a file is damaged by throwing whatever it trips on, while opening it or at any row. */
async function guarded(format: string, opening: Promise<Sheet>): Promise<Sheet> {
  const refuse = (error: unknown): never => {
    if (isRefusal(error) || !(error instanceof Error) || "syscall" in error) throw error;
    const cause = error.message.replace(/[\p{Cc}\p{Surrogate}]/gu, "").slice(0, 200);
    throw new Refusal(
      "invalid",
      `The file is damaged or is not ${format} that Floorline can read (${cause}). Export it again`,
    );
  };
  const sheet = await opening.catch(refuse);
  async function* batches() {
    try {
      yield* sheet.batches;
    } catch (error) {
      refuse(error);
    }
  }
  return { ...sheet, batches: batches() };
}
