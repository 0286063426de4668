import { MAX_ROWS } from "./limits";
import { cellsOf, contextColumns, emptyTable, sliceTable, tableArrays, withSortedLevels } from "./log-table";
import type { LogLayout, LogTable } from "./log-table";
import type { ReadRecord } from "./record-reader";

/** Collects records into columns. `levels` is the table that the readers add each category's levels to. */
export function tableBuilder(layout: LogLayout, levels: LogTable, hasTimes: boolean) {
  let table = levels;
  let contexts = contextColumns(table).map(cellsOf);
  let customers = table.first && new Float64Array(0);
  let times = hasTimes ? new Float64Array(0) : null;
  let count = 0;

  function extended(array: Float64Array | null, capacity: number) {
    const longer = array && new Float64Array(capacity);
    if (array) longer?.set(array.subarray(0, count));
    return longer;
  }

  return {
    /** Makes room for a batch. The file's size tells how many rows to expect, so a large table is seldom copied. */
    reserve(rows: number, share: number): void {
      if (count + rows <= table.count) return;
      const expected = Math.min(MAX_ROWS, (1.1 * (count + rows)) / share);
      const capacity = Math.ceil(Math.max(count + rows, expected, 1.2 * table.count));
      const filled = tableArrays(sliceTable(table, 0, count));
      table = emptyTable(layout, capacity);
      tableArrays(table).forEach((array, index) => array.set(filled[index]));
      contexts = contextColumns(table).map(cellsOf);
      [customers, times] = [extended(customers, capacity), extended(times, capacity)];
    },

    add(record: ReadRecord): void {
      table.priceMinor[count] = record.priceMinor;
      table.baselineMinor[count] = record.baselineMinor;
      table.bought[count] = record.bought;
      if (table.propensity) table.propensity[count] = record.propensity;
      if (table.drawn) table.drawn[count] = record.drawn;
      if (customers) customers[count] = record.customer;
      if (times) times[count] = record.time;
      for (let index = 0; index < contexts.length; index++) contexts[index][count] = record.contexts[index];
      count++;
    },

    count: () => count,

    finish() {
      const finished = sliceTable(table, 0, count);
      const met = contextColumns(levels);
      contextColumns(finished).forEach((column, index) => {
        const source = met[index];
        if (column.type === "category" && source.type === "category")
          column.levels = withSortedLevels({ ...column, levels: source.levels }, column.codes).levels;
      });
      return {
        table: finished,
        customers: customers?.subarray(0, count) ?? null,
        times: times?.subarray(0, count) ?? null,
      };
    },
  };
}
