import { parquetMetadataAsync, parquetScan, parquetSchema } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { columnKey } from "../column-names";
import { MAX_ROW_GROUP_CELLS, MAX_ROWS, pastLimit, tooManyRows } from "../limits";
import { headerNames } from "./header";
import { toCell, type Batch, type LogFile, type Sheet, type SheetOptions } from "./sheet";

const BATCH_ROWS = 4_096;

export async function parquetSheet(file: LogFile, { wanted }: SheetOptions): Promise<Sheet> {
  const metadata = await parquetMetadataAsync(file);
  const total = Number(metadata.num_rows);
  if (total > MAX_ROWS) throw tooManyRows();
  const fields = parquetSchema(metadata).children.map((child) => child.element.name);
  const wantedKeys = wanted?.map(columnKey);
  const isRead = (field: string) => wantedKeys?.includes(columnKey(field)) ?? true;
  const columns = fields.filter(isRead);

  async function* batches(): AsyncGenerator<Batch> {
    const scan = await parquetScan({ file, metadata, compressors, columns });
    for (const { rowStart, rowEnd } of scan.ranges) {
      if ((rowEnd - rowStart) * columns.length > MAX_ROW_GROUP_CELLS)
        throw pastLimit("A row group has", MAX_ROW_GROUP_CELLS, "cells", "Write the file with smaller row groups");
      const arrays: (ArrayLike<unknown> | null)[] = [];
      for (const column of fields)
        arrays.push(isRead(column) ? await scan.readColumn({ column, rowStart, rowEnd }) : null);
      if (arrays.some((array) => array && array.length !== rowEnd - rowStart)) throw new Error("a column is cut short");

      for (let start = rowStart; start < rowEnd; start += BATCH_ROWS) {
        const length = Math.min(BATCH_ROWS, rowEnd - start);
        const rows = Array.from({ length }, (_, row) => arrays.map((array) => toCell(array?.[start - rowStart + row])));
        yield { rows, firstRow: start + 1, share: Math.min(1, (start + length) / total) };
      }
    }
  }
  return { format: "Parquet", header: headerNames(fields), batches: batches() };
}
