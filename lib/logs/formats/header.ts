import { columnKey } from "../column-names";
import { cellText, type Cell, type Row } from "./sheet";

/** Titles and export details may come first, but the header is among this many rows. */
export const HEADER_SEARCH_ROWS = 50;

export function headerNames(row: Cell[]): string[] {
  const names = row.map((cell) =>
    cellText(cell)
      .replace(/[\s\p{Cc}]+/gu, " ")
      .trim()
      .slice(0, 200),
  );
  return names.slice(0, names.findLastIndex((name) => name !== "") + 1);
}

/** The row most like a header: it has the most wanted columns, and then the most different words. The first wins a tie. */
export function findHeader(rows: Row[], wanted: string[] = []): { index: number; wantedFound: number; words: number } {
  const wantedKeys = [...new Set(wanted.map(columnKey))];
  let best = { index: 0, wantedFound: 0, words: 0 };
  rows.slice(0, HEADER_SEARCH_ROWS).forEach((row, index) => {
    // A wider header further down belongs to a joined file, and must not turn the rows above it into titles.
    if (wantedKeys.length > 1 && best.wantedFound === wantedKeys.length) return;
    const keys = new Set(row.filter((cell) => typeof cell === "string").map(columnKey));
    const wantedFound = wantedKeys.filter((key) => keys.has(key)).length;
    const words = [...keys].filter((key) => /^\P{N}*\p{L}/u.test(key.slice(0, 100))).length;
    if ((wantedFound - best.wantedFound || words - best.words) > 0) best = { index, wantedFound, words };
  });
  return best;
}
