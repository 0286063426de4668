import { cellsOf, contextColumns, type FeatureColumn, type LogTable } from "@/lib/logs/log-table";
import { policyStrata, type LoggingPolicy } from "@/lib/logs/logging-policy";
import { cellName } from "./segments";

/** The groups within which prices were assigned: one for each combination of the policy's strata that occurs. */
export interface Strata {
  count: number;
  /** By row. */
  codes: Uint16Array;
  nameOf: (code: number) => string;
}

export function stratumColumns(table: LogTable, policy: LoggingPolicy): FeatureColumn[] {
  const names = policyStrata(policy);
  return contextColumns(table).filter((column) => names.includes(column.name));
}

/** Past this, most strata are too small to test, and their number would grow with the log. */
const MAX_STRATA = 10_000;

/**
 * Leaves out any column that would make too many strata. Codes follow the file's order, so nothing that is reported
 * may depend on them.
 */
export function crossStrata(rowCount: number, columns: FeatureColumn[]): Strata {
  let strata = { codes: new Uint16Array(rowCount), examples: [0] };
  const crossed: FeatureColumn[] = [];
  for (const column of columns) {
    const finer = split(strata.codes, strata.examples.length, cellsOf(column));
    if (!finer) continue;
    strata = finer;
    crossed.push(column);
  }
  const { codes, examples } = strata;
  const nameOf = (code: number) => crossed.map((column) => cellName(column, examples[code])).join(", ") || "all offers";
  return { count: examples.length, codes, nameOf };
}

/** `examples` holds one row of each new stratum. */
function split(coarse: Uint16Array, count: number, cells: ArrayLike<number>) {
  const codesByCell = Array.from({ length: count }, () => new Map<number, number>());
  const codes = new Uint16Array(coarse.length);
  const examples: number[] = [];
  for (let row = 0; row < codes.length; row++) {
    const byCell = codesByCell[coarse[row]];
    let code = byCell.get(cells[row]);
    if (code === undefined) {
      if (examples.length === MAX_STRATA) return null;
      byCell.set(cells[row], (code = examples.push(row) - 1));
    }
    codes[row] = code;
  }
  return { codes, examples };
}
