/** Drops spaces before a quoted cell, as in `"a", "b"`, where the parser would keep the marks as text. */
export function withoutSpaceBeforeQuotes(text: string, delimiter: string): string {
  if (!text.includes(' "')) return text;
  // Cells that are quoted properly are matched to be passed over, even when the text ends inside one.
  const proper = '"[^"]*(?:""[^"]*)*"?';
  const spaced = ` +("[^"\\r\\n]*(?:""[^"\\r\\n]*)*")(?= *[${delimiter}\\r\\n])`;
  return text.replace(new RegExp(`(?<=^|[${delimiter}])(?:(${proper})|${spaced})`, "gm"), "$1$2");
}

/**
 * Two stray marks, such as ditto marks, make one valid cell of the rows between them. Unlike those of a real note,
 * its lines have the header's width and a column of numbers in common.
 */
export function holdsRows(row: string[], width: number, delimiter: string, newline: string): boolean {
  if (!row.some((cell) => cell.includes(newline))) return false;
  const lines = row
    .map((cell) => (cell.includes(newline) ? cell : cell.replaceAll(delimiter, "")))
    .join(delimiter)
    .split(newline)
    .filter((line) => line.trim() !== "");
  const fitting = lines
    .map((line) => line.split(delimiter))
    .filter(({ length }) => length === width || length === row.length);
  const numbersAt = (place: number) => fitting.filter((cells) => isNumberLike(cells[place] ?? "")).length;
  return fitting.length > 1 && fitting[0].some((_, place) => numbersAt(place) > lines.length / 2);
}

/** A few letters may be a currency's code. */
const isNumberLike = (cell: string) => /\d/.test(cell) && !/\p{L}{4}/u.test(cell);
