import { columnKey } from "../column-names";
import { MAX_COLUMNS, MAX_ROW_CHARACTERS, rowTooLong, tooManyColumns } from "../limits";
import { headerNames } from "./header";
import { toCell, type Batch, type Row, type Sheet } from "./sheet";
import type { TextChunk } from "./text-chunks";

const MAX_DEPTH = 4;
const COMMENT = /^(```|#|\/\/)/;
const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * One object a line. A nested field is the column `outer.inner`, and a missing field is a blank.
 * The header starts with the fields of the first lines, and grows as others are met.
 */
export function jsonLinesSheet(head: string, chunks: AsyncIterable<TextChunk>): Sheet {
  const header: string[] = [];
  const places = new Map<string, number>();

  function placeOf(field: string): number {
    let place = places.get(field);
    if (place !== undefined) return place;
    const [name = ""] = headerNames([field]);
    place = header.findIndex((known) => columnKey(known) === columnKey(name));
    if (place < 0) place = header.push(name) - 1;
    if (places.set(field, place).size > MAX_COLUMNS) throw tooManyColumns();
    return place;
  }

  function fill(row: Row, object: Record<string, unknown>, prefix: string, depth: number): Row {
    for (const field in object) {
      const value = object[field];
      if (isObject(value) && depth < MAX_DEPTH) fill(row, value, `${prefix}${field}.`, depth + 1);
      else row[placeOf(prefix + field)] = typeof value === "object" && value !== null ? "(nested)" : toCell(value);
    }
    return row;
  }

  function toRow(line: string): Row {
    const text = line.trim();
    if (text === "" || COMMENT.test(text)) return [];
    const value = parsed(text) ?? parsed(mended(text));
    if (value === undefined) return Object.assign([text], { fault: "is not valid JSON" });
    return isObject(value) ? fill([], value, "", 1) : Object.assign([text], { fault: "is not a JSON object" });
  }

  async function* batches(): AsyncGenerator<Batch> {
    let rest = "";
    let firstRow = 1;
    for await (const { text, share, isLast } of chunks) {
      const lines = splitLines(rest + text);
      rest = isLast ? "" : (lines.pop() ?? "");
      if (rest.length > MAX_ROW_CHARACTERS) throw rowTooLong(firstRow + lines.length);
      yield { rows: lines.map(toRow), firstRow, share };
      firstRow += lines.length;
    }
  }

  splitLines(head).forEach(toRow);
  return { format: "JSON Lines", header, batches: batches() };
}

/** A final CR stays with its line, since the LF that belongs to it may be in the next chunk. */
const splitLines = (text: string) => text.split(text.includes("\r") ? /\r?\n|\r(?!$)/ : "\n");

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Python writes a missing number as NaN, and hand edits leave a last comma. Strings are matched to be passed over. */
function mended(text: string): string {
  return text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"?|\bNaN\b|,(?= ?(\}|$))/g, (part) =>
    part === "NaN" ? "null" : part === "," ? "" : part,
  );
}
