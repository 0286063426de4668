import Papa from "papaparse";
import { Refusal } from "@/lib/refusal";
import { MAX_ROW_CHARACTERS, rowTooLong } from "../limits";
import { findHeader, HEADER_SEARCH_ROWS, headerNames } from "./header";
import { holdsRows, withoutSpaceBeforeQuotes } from "./quotes";
import type { Batch, Sheet, SheetOptions } from "./sheet";
import type { TextChunk } from "./text-chunks";

const DELIMITERS = [",", ";", "\t", "|"];
type Dialect = { delimiter: string; newline: "\n" | "\r" };

/** CSV and TSV. `head` is the start of the text that `chunks` gives. */
export function delimitedSheet(head: string, chunks: AsyncIterable<TextChunk>, { wanted }: SheetOptions): Sheet {
  // Lines that end in CR LF are split at the LF, so a file may mix the two.
  const newline = head.split(/\r(?!\n)/).length > head.split("\n").length ? "\r" : "\n";
  // Counting separators would take the commas of "39,90" for them. The right one is the one that finds a header.
  const [best] = DELIMITERS.map((delimiter) => {
    const rows: string[][] = parse(
      tidied(head, delimiter),
      { delimiter, newline, preview: HEADER_SEARCH_ROWS },
      false,
    ).data;
    const found = findHeader(rows, wanted);
    const header = headerNames(rows[found.index] ?? []);
    const fitting = rows.slice(found.index).filter((row) => row.length >= header.length).length;
    return { ...found, delimiter, header, score: header.length > 1 ? found.words * fitting : 0 };
  }).sort((left, right) => right.wantedFound - left.wantedFound || right.score - left.score);

  const { delimiter, header, index } = best;
  const batches = readBatches(chunks, { delimiter, newline }, index + 1, header.length);
  return { format: delimiter === "\t" ? "TSV" : "CSV", header, delimiter, batches };
}

/** Joined files each bring their byte order mark, which would hide the quotation mark after it. */
function tidied(text: string, delimiter: string): string {
  return withoutSpaceBeforeQuotes(text.includes("\ufeff") ? text.replace(/^\ufeff/gm, "") : text, delimiter);
}

function parse(text: string, config: Papa.ParseConfig, leaveLastRow: boolean): Papa.ParseResult<string[]> {
  return new Papa.Parser(config).parse(text, 0, leaveLastRow);
}

async function* readBatches(
  chunks: AsyncIterable<TextChunk>,
  dialect: Dialect,
  skip: number,
  width: number,
): AsyncGenerator<Batch> {
  let rest = "";
  let rowsRead = 0;
  for await (const { text, share, isLast } of chunks) {
    let input = rest + text;
    if (isLast && !input.endsWith(dialect.newline)) input += dialect.newline;
    input = tidied(input, dialect.delimiter);
    const { data: rows, errors, meta } = parse(input, dialect, true);
    rest = input.slice(meta.cursor);
    // A stray quotation mark swallows the rows up to the next one. Those rows would be lost without being counted.
    const swallowing = errors.find(({ row = 0 }) => rows[row]?.some((cell) => cell.includes(dialect.newline)));
    if (swallowing || (isLast && rest !== "")) throw unclosedQuote(rowsRead + (swallowing?.row ?? rows.length) + 1);
    if (input.includes('"')) {
      const holding = rows.findIndex((row) => holdsRows(row, width, dialect.delimiter, dialect.newline));
      if (holding >= 0) throw quotedRows(rowsRead + holding + 1);
    }
    if (rest.length > MAX_ROW_CHARACTERS) throw rowTooLong(rowsRead + rows.length + 1);
    if (input.includes("\r")) {
      for (const row of rows)
        if (row[row.length - 1].endsWith("\r")) row[row.length - 1] = row[row.length - 1].slice(0, -1);
    }
    const skipped = Math.min(rows.length, Math.max(0, skip - rowsRead));
    yield { rows: skipped > 0 ? rows.slice(skipped) : rows, firstRow: rowsRead + skipped + 1, share };
    rowsRead += rows.length;
  }
}

function unclosedQuote(row: number): Refusal {
  return new Refusal(
    "invalid",
    `Row ${row} has a quotation mark that is not closed, so the rows after it cannot be told apart`,
  );
}

function quotedRows(row: number): Refusal {
  return new Refusal(
    "invalid",
    `Row ${row} has a quotation mark that makes one cell of the rows after it, up to the next mark. Remove both marks`,
  );
}
