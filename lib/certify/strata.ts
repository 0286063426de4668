import { cellsOf, contextColumns, type FeatureColumn, type LogTable } from "@/lib/logs/log-table";
import { policyStrata, type LoggingPolicy } from "@/lib/logs/logging-policy";
import { cellName } from "./segments";

/** The groups within which prices were assigned: one for each combination of the policy's strata that occurs. */
export interface Strata {
  count: number;
  /** By row. */
  codes: Uint32Array;
  nameOf: (code: number) => string;
}

export function stratumColumns(table: LogTable, policy: LoggingPolicy): FeatureColumn[] {
  const names = policyStrata(policy);
  return contextColumns(table).filter((column) => names.includes(column.name));
}

/** Codes follow the file's order, so nothing that is reported may depend on them. */
export function crossStrata(rowCount: number, columns: FeatureColumn[]): Strata {
  const codes = new Uint32Array(rowCount);
  let examples = [0];
  for (const column of columns) {
    const cells = cellsOf(column);
    const splits = examples.map(() => new Map<number, number>());
    examples = [];
    for (let row = 0; row < rowCount; row++) {
      const split = splits[codes[row]];
      let code = split.get(cells[row]);
      if (code === undefined) split.set(cells[row], (code = examples.push(row) - 1));
      codes[row] = code;
    }
  }
  const nameOf = (code: number) => columns.map((column) => cellName(column, examples[code])).join(", ") || "all offers";
  return { count: examples.length, codes, nameOf };
}
