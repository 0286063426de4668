import { parquetWriteBuffer } from "hyparquet-writer";
import writeExcelFile from "write-excel-file/node";
import { fileOfBytes } from "@/lib/logs/formats/sheet";
import { loggingPolicySchema } from "@/lib/logs/logging-policy";
import { recordAt } from "@/lib/logs/propensity-record";
import { readLog } from "@/lib/logs/read-log";

export const fileOf = (content: string | Uint8Array) => fileOfBytes(Buffer.from(content));

/** USD, one baseline price of 30 and no features, unless overridden. */
export const policyWith = (overrides = {}) =>
  loggingPolicySchema.parse({
    currency: "USD",
    priceColumn: "price",
    outcomeColumn: "bought",
    baseline: { kind: "constant", price: 30 },
    randomization: { kind: "unknown" },
    ...overrides,
  });

export async function readContent(content: string | Uint8Array, overrides = {}) {
  const log = await readLog(fileOf(content), policyWith(overrides), { nowMs: Date.parse("2030-01-01") });
  return { ...log, records: Array.from({ length: log.table.count }, (_, row) => recordAt(log.table, row)) };
}

const grid = (rows) => [Object.keys(rows[0]), ...rows.map(Object.values)];
export const delimited = (rows, separator = ",", lineEnd = "\n") =>
  grid(rows)
    .map((cells) => cells.join(separator) + lineEnd)
    .join("");

export function workbook(sheets: Record<string, unknown[][]>): Promise<Buffer> {
  const cell = (value) => (value instanceof Date ? { value, type: Date, format: "yyyy-mm-dd hh:mm" } : value);
  const parts = Object.entries(sheets).map(([sheet, rows]) => ({ sheet, data: rows.map((row) => row.map(cell)) }));
  return writeExcelFile(parts).toBuffer();
}

/** The same rows, given as objects, in each format. */
export const FORMATS = {
  CSV: async (rows) => Buffer.from(delimited(rows)),
  TSV: async (rows) => Buffer.from(delimited(rows, "\t")),
  "JSON Lines": async (rows) => Buffer.from(rows.map((row) => `${JSON.stringify(row)}\n`).join("")),
  Excel: (rows) => workbook({ Offers: grid(rows) }),
  async Parquet(rows) {
    const columnData = Object.keys(rows[0]).map((name) => ({ name, data: rows.map((row) => row[name]) }));
    return Buffer.from(parquetWriteBuffer({ columnData, rowGroupSize: 100 }));
  },
};
