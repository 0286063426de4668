import { unzipSync, zipSync } from "fflate";
import readWorkbook from "read-excel-file/node";
import { Refusal } from "@/lib/refusal";
import { MAX_WORKBOOK_CELLS, MAX_WORKBOOK_XML_BYTES, pastLimit } from "../limits";
import { findHeader, headerNames } from "./header";
import type { Batch, LogFile, Row, Sheet, SheetOptions } from "./sheet";

const BATCH_ROWS = 4_096;
const ADVICE = "Save the sheet as CSV, which has no such limit";
const tooLarge = () => pastLimit("The workbook unpacks to", MAX_WORKBOOK_XML_BYTES / 1024 ** 2, "MB", ADVICE);

export async function workbookSheet(file: LogFile, { sheet, wanted }: SheetOptions): Promise<Sheet> {
  if (file.byteLength > MAX_WORKBOOK_XML_BYTES) throw tooLarge();
  const sheets = (await readWorkbook(checkedArchive(new Uint8Array(await file.slice(0, file.byteLength)))))
    .map(({ sheet: name, data }) => ({ name, rows: data as Row[], ...findHeader(data as Row[], wanted) }))
    .sort((left, right) => right.wantedFound - left.wantedFound || right.rows.length - left.rows.length);

  const names = sheets.map(({ name }) => name);
  const listed = names.map((name) => `"${name}"`).join(", ");
  const chosen = sheet === undefined ? sheets[0] : sheets.find(({ name }) => name === sheet);
  if (!chosen) throw new Refusal("invalid", `The workbook has no sheet "${sheet}". It has ${listed}`, "file.sheet");
  if (sheet === undefined && chosen.wantedFound > 1 && sheets[1]?.wantedFound === chosen.wantedFound) {
    throw new Refusal(
      "invalid",
      `More than one sheet has the policy's columns. Choose one of ${listed} (file.sheet)`,
      "file.sheet",
    );
  }

  const { rows, index } = chosen;
  function* batches(): Generator<Batch> {
    for (let start = index + 1; start < rows.length; start += BATCH_ROWS) {
      const end = Math.min(start + BATCH_ROWS, rows.length);
      yield { rows: rows.slice(start, end), firstRow: start + 1, share: end / rows.length };
    }
  }
  const sheetNames = [...new Set([chosen.name, ...names])];
  return { format: "Excel", header: headerNames(rows[index] ?? []), batches: batches(), sheetNames };
}

/** The workbook's XML, repacked once it is known to fit: the reader would unpack anything, and pads rows to the widest. */
function checkedArchive(bytes: Uint8Array): Buffer {
  let unpackedBytes = 0;
  const parts = unzipSync(bytes, {
    filter: ({ name, originalSize }) => {
      if (!/^xl\/.*\.(xml|rels)$/.test(name)) return false;
      if ((unpackedBytes += originalSize) > MAX_WORKBOOK_XML_BYTES) throw tooLarge();
      return true;
    },
  });
  if (!parts["xl/workbook.xml"])
    throw new Refusal(
      "invalid",
      "The file is a zip archive but not an xlsx workbook. Unpack it, or save it as xlsx or CSV",
    );
  const cells = Object.values(parts).reduce((sum, part) => sum + spannedCells(part), 0);
  if (cells > MAX_WORKBOOK_CELLS) throw pastLimit("The workbook's sheets span", MAX_WORKBOOK_CELLS, "cells", ADVICE);
  return Buffer.from(zipSync(parts, { level: 0 }).buffer);
}

/** Rows times columns. A cell that closes itself is only formatted, and holds nothing. */
function spannedCells(part: Uint8Array): number {
  let [rows, columns] = [0, 1];
  const xml = Buffer.from(part.buffer, part.byteOffset, part.length).toString("latin1");
  for (const [, letters, row, closes] of xml.matchAll(/\sr=["']([A-Z]{0,9})(\d{1,15})["'][^<>/]{0,200}(\/?)/g)) {
    rows = Math.max(rows, Number(row));
    if (!closes)
      columns = Math.max(
        columns,
        [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0),
      );
  }
  return rows * columns;
}
