import { formatCount, formatNumber, formatPercent } from "@/lib/format";
import { cellText, type Row } from "./formats/sheet";
import { MAX_COLUMNS, MAX_KEPT_REJECTIONS } from "./limits";
import type { countOffers, RejectionCause } from "./log-summary";
import type { RejectedRow } from "./prepare-log";
import type { ReadRecord } from "./record-reader";

const MOST_KEPT_CHARACTERS = 30_000_000;
const LONGEST_KEPT_CELL = 2_000;
/** Past this share the rows that remain may be a different population, whatever their outcomes. */
const MOST_REJECTED_SHARE = 0.05;
const FEW_ROWS = 10;
/** The most that rejected rows may move the share of offers bought, in standard errors of that share. */
const MOST_SHIFT = 0.5;

/** What can still be read of rejected rows. */
interface Outcomes {
  rows: number;
  sales: number;
  unknown: number;
}

/** Counts every rejected row by cause, keeps the first ones, and judges whether leaving them out could mislead. */
export function rejectionLedger() {
  const causes = new Map<string, RejectionCause>();
  const kept: RejectedRow[] = [];
  let keptCharacters = 0;
  const all: Outcomes = { rows: 0, sales: 0, unknown: 0 };
  const maybeBaseline: Outcomes = { ...all };
  const byCount = () => [...causes.values()].sort((left, right) => right.rows - left.rows);

  return {
    /** Without a record, nothing of the row could be read. */
    add(row: number, cells: Row, { cause, value }: { cause: string; value: string }, record?: ReadRecord): void {
      const entry = causes.get(cause) ?? { cause, rows: 0, firstRow: row };
      causes.set(cause, entry);
      entry.rows++;
      tally(all, record?.bought ?? NaN);
      if (!record || !(Math.abs(record.priceMinor - record.baselineMinor) > 0))
        tally(maybeBaseline, record?.bought ?? NaN);

      if (kept.length >= MAX_KEPT_REJECTIONS || keptCharacters >= MOST_KEPT_CHARACTERS) return;
      const texts = Array.from(cells.slice(0, MAX_COLUMNS), (cell) =>
        cellText(cell).trim().slice(0, LONGEST_KEPT_CELL),
      );
      const reason = value.trim() === "" ? cause : `${cause}: ${JSON.stringify(value.trim().slice(0, 60))}`;
      keptCharacters += kept[kept.push({ row, reason, cells: JSON.stringify(texts) }) - 1].cells.length;
    },

    summary: () => ({ count: all.rows, causes: byCount(), kept }),

    blocker(usedRows: number, used: ReturnType<typeof countOffers>): string | null {
      const share = all.rows / (all.rows + usedRows);
      let risk: string | null = null;
      if (share > MOST_REJECTED_SHARE && all.rows > FEW_ROWS) risk = `That is ${formatPercent(share)} of the file`;
      else if (couldShift(usedRows, used.sales, all)) risk = "They could change the share of offers bought";
      else if (couldShift(used.baselineRows, used.baselineSales, maybeBaseline))
        risk = "They could change the share bought at the baseline price";
      if (risk === null) return null;
      const rejected = `${formatCount(all.rows, "row")} of ${formatNumber(all.rows + usedRows)} could not be used`;
      return `${rejected} (${describeCauses(byCount())}). ${risk}, so leaving them out could bias the certificate. Correct them, or the policy, and import again`;
    },
  };
}

export function describeCauses(causes: RejectionCause[]): string {
  const where = ({ rows, firstRow }: RejectionCause) =>
    rows === 1 ? `row ${firstRow}` : `${formatCount(rows, "row")}, from row ${firstRow}`;
  const named = causes.slice(0, 5).map((entry) => `${where(entry)}: ${entry.cause}`);
  return named.join("; ") + (causes.length > 5 ? "; and other causes" : "");
}

function tally(outcomes: Outcomes, bought: number): void {
  outcomes.rows++;
  if (Number.isNaN(bought)) outcomes.unknown++;
  else outcomes.sales += bought;
}

/** Unreadable outcomes are tried as refusals, the case that would flatter the certificate, and as being like the rest. */
function couldShift(rows: number, sales: number, rejected: Outcomes): boolean {
  if (rows === 0 || rejected.rows === 0) return false;
  const rate = sales / rows;
  const lowest = (sales + rejected.sales) / (rows + rejected.rows);
  const known = (sales + rejected.sales) / (rows + rejected.rows - rejected.unknown);
  const smoothed = (sales + 1) / (rows + 2);
  return Math.max(rate - lowest, known - rate) > MOST_SHIFT * Math.sqrt((smoothed * (1 - smoothed)) / rows);
}
