import { createHash } from "node:crypto";
import { hashOf } from "@/lib/ledger/canonical";
import { comparable, comparableColumns, contentOrder, type Column } from "./content-order";
import { cellsOf, contextColumns, offerColumns, type LogTable } from "./log-table";
import { release } from "./release";

const BLOCK_ROWS = 8_192;

/**
 * Names a log's records, whatever their order or the file's format. The digest of the features is a part of its own:
 * given that part as it was at import, the hash can still be recomputed after an erasure.
 */
export function logHash(
  table: LogTable,
  contextDigest = digestContexts(table),
): { hash: string; contextDigest: string } {
  const offers = offerColumns(table);
  const offerDigest = digestRows([...offers.values()], table.count);
  return { hash: hashOf({ version: 1, columns: [...offers.keys()], offerDigest, contextDigest }), contextDigest };
}

function digestContexts(table: LogTable): string {
  const columns = comparableColumns(contextColumns(table));
  return hashOf({
    columns: columns.map((column) => [column.name, column.type, column.type === "category" ? column.levels : []]),
    rows: digestRows([...offerColumns(table).values(), ...columns.map(cellsOf)], table.count),
  });
}

function digestRows(columns: Column[], count: number): string {
  const order = contentOrder(columns, count);
  const digest = createHash("sha256");
  const block = new Float64Array(BLOCK_ROWS);
  for (let start = 0; start < count; start += BLOCK_ROWS) {
    const rows = Math.min(BLOCK_ROWS, count - start);
    for (const column of columns) {
      for (let index = 0; index < rows; index++) block[index] = comparable(column[order[start + index]]);
      digest.update(block.subarray(0, rows));
    }
  }
  release(order);
  return digest.digest("hex");
}
