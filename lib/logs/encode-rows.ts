import { encodeCell, encodedWidth, featureWidth, levelCell, type Encoder } from "@/lib/engine/encoder";
import { Refusal } from "@/lib/refusal";
import { cellsOf, type LogTable } from "./log-table";

/** Writes a row's context into `into`, from `offset`. False means that the row is erased or its context unusable. */
export type EncodeRow = (row: number, into: Float32Array | Float64Array, offset?: number) => boolean;

/** Gives each of a log's rows the context that `encodeFeatures` gives the same values live. */
export function rowEncoder(encoder: Encoder, table: Pick<LogTable, "features" | "erased">): EncodeRow {
  const width = encodedWidth(encoder);
  const parts = encoder.features.map((feature) => {
    const column = table.features.find(({ name, type }) => name === feature.name && type === feature.type);
    if (!column) throw new Refusal("invalid", `The log has no ${feature.type} feature called "${feature.name}"`);
    const cellByCode =
      column.type === "category" && feature.type === "category"
        ? Float64Array.from(column.levels, (level) => levelCell(feature.levels, level))
        : null;
    return { feature, cells: cellsOf(column), cellByCode, width: featureWidth(feature) };
  });

  return (row, into, offset = 0) => {
    into[offset] = 1;
    for (let entry = 1; entry < width; entry++) into[offset + entry] = 0;
    if (table.erased?.[row]) return false;
    let usable = true;
    let at = offset + 1;
    for (const part of parts) {
      const cell = part.cellByCode ? part.cellByCode[part.cells[row]] : part.cells[row];
      if (!encodeCell(part.feature, cell, into, at)) usable = false;
      at += part.width;
    }
    return usable;
  };
}
