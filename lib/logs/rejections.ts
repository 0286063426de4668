import { formatCount } from "@/lib/format";
import { cellText, type Row } from "./formats/sheet";
import { MAX_COLUMNS, MAX_KEPT_REJECTIONS } from "./limits";
import type { RejectionCause } from "./log-summary";
import type { RejectedRow } from "./prepare-log";

const MOST_KEPT_CHARACTERS = 30_000_000;
const LONGEST_KEPT_CELL = 2_000;

/** Counts every rejected row by cause, and keeps the first ones. */
export function rejectionLedger() {
  const causes = new Map<string, RejectionCause>();
  const kept: RejectedRow[] = [];
  let [count, keptCharacters] = [0, 0];

  return {
    add(row: number, cells: Row, { cause, value }: { cause: string; value: string }): void {
      const entry = causes.get(cause) ?? { cause, rows: 0, firstRow: row };
      causes.set(cause, entry);
      entry.rows++;
      count++;

      if (kept.length >= MAX_KEPT_REJECTIONS || keptCharacters >= MOST_KEPT_CHARACTERS) return;
      const texts = Array.from(cells.slice(0, MAX_COLUMNS), (cell) =>
        cellText(cell).trim().slice(0, LONGEST_KEPT_CELL),
      );
      const reason = value.trim() === "" ? cause : `${cause}: ${JSON.stringify(value.trim().slice(0, 60))}`;
      keptCharacters += kept[kept.push({ row, reason, cells: JSON.stringify(texts) }) - 1].cells.length;
    },

    summary: () => ({ count, causes: [...causes.values()].sort((left, right) => right.rows - left.rows), kept }),
  };
}

export function describeCauses(causes: RejectionCause[]): string {
  const where = ({ rows, firstRow }: RejectionCause) =>
    rows === 1 ? `row ${firstRow}` : `${formatCount(rows, "row")}, from row ${firstRow}`;
  const named = causes.slice(0, 5).map((entry) => `${where(entry)}: ${entry.cause}`);
  return named.join("; ") + (causes.length > 5 ? "; and other causes" : "");
}
