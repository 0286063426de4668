import { columnKey } from "../column-names";
import { MAX_COLUMNS, MAX_ROW_CHARACTERS, rowTooLong, tooManyColumns } from "../limits";
import { headerNames } from "./header";
import { isBlank, toCell, type Batch, type Row, type Sheet, type SheetOptions } from "./sheet";
import type { TextChunk } from "./text-chunks";

const MAX_DEPTH = 4;
const COMMENT = /^(```|#|\/\/)/;
const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * One object a line. A nested field is the column `outer.inner`, and a missing field is a blank.
 * The header starts with the fields of the first lines, and grows as others are met.
 */
export function jsonLinesSheet(head: string, chunks: AsyncIterable<TextChunk>, { wanted = [] }: SheetOptions): Sheet {
  const header: string[] = [];
  const places = new Map<string, number>();
  const wantedNames = new Map(wanted.map((name) => [columnKey(name), name]));
  /** By place, the wanted column that a field is, and one that should lie inside it. */
  const uses: { name?: string; inner?: string }[] = [];
  const objectNames = new Map<string, string | null>();

  function placeOf(field: string): number {
    let place = places.get(field);
    if (place !== undefined) return place;
    const [name = ""] = headerNames([field]);
    place = header.findIndex((known) => columnKey(known) === columnKey(name));
    if (place < 0) place = header.push(name) - 1;
    const key = columnKey(name);
    uses[place] = { name: wantedNames.get(key), inner: wanted.find((other) => columnKey(other).startsWith(`${key}.`)) };
    if (places.set(field, place).size > MAX_COLUMNS) throw tooManyColumns();
    return place;
  }

  /** The wanted column that an object stands in place of. Objects have no place in the header. */
  function wantedAt(path: string): string | null {
    let name = objectNames.get(path);
    if (name !== undefined) return name;
    name = wantedNames.get(columnKey(path)) ?? null;
    if (objectNames.size < MAX_COLUMNS) objectNames.set(path, name);
    return name;
  }

  /** Only a wanted field can give the row a fault, since the others are never read. */
  function fill(row: Row, object: Record<string, unknown>, prefix: string, depth: number): Row {
    for (const field in object) {
      const value = object[field];
      if (isObject(value) && depth < MAX_DEPTH) {
        const name = wantedAt(prefix + field);
        if (name) row.fault ??= notOneValue(name);
        fill(row, value, `${prefix}${field}.`, depth + 1);
        continue;
      }
      const place = placeOf(prefix + field);
      const { name, inner } = uses[place];
      const isNested = typeof value === "object" && value !== null;
      const cell = isNested ? "(nested)" : toCell(value);
      if (name) {
        if (isNested) row.fault ??= notOneValue(name);
        else if (row[place] !== undefined && row[place] !== cell)
          row.fault ??= `has ${name} twice, with different values`;
      } else if (inner && !isBlank(cell) && !Object.keys(object).some((other) => other.startsWith(`${field}.`)))
        row.fault ??= `has a value or a list in place of the object that holds ${inner}`;
      row[place] = cell;
    }
    return row;
  }

  function toRow(line: string): Row {
    const text = line.trim();
    if (text === "" || COMMENT.test(text)) return [];
    const value = parsed(text) ?? parsed(mended(text));
    if (value === undefined) return Object.assign([text], { fault: "is not valid JSON" });
    if (!isObject(value)) return Object.assign([text], { fault: "is not a JSON object" });
    const row = fill([], value, "", 1);
    return row.fault ? Object.assign([text], { fault: row.fault }) : row;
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

const notOneValue = (name: string) => `has an object or a list as ${name}, not one value`;

/** A final CR stays with its line, since the LF that belongs to it may be in the next chunk. */
const splitLines = (text: string) => text.split(text.includes("\r") ? /\r?\n|\r(?!$)/ : "\n");

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Python writes NaN and Infinity, and hand edits leave a last comma. JSON reads 1e999 as infinite. */
const MENDS = new Map([
  ["NaN", "null"],
  ["Infinity", "1e999"],
  [",", ""],
]);

/** Strings are matched to be passed over. */
function mended(text: string): string {
  return text.replace(
    /"[^"\\]*(?:\\.[^"\\]*)*"?|\b(?:NaN|Infinity)\b|,(?= ?(\}|$))/g,
    (part) => MENDS.get(part) ?? part,
  );
}
