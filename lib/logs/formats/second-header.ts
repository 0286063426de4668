import { Refusal } from "@/lib/refusal";
import { columnKey } from "../column-names";
import { findColumn } from "../policy-columns";
import { cellText, type Row, type Sheet } from "./sheet";

/**
 * Gives a check that refuses a later header with other columns: the rows below it would be read under the first.
 * A row that may be sound counts only if a name has moved, since a column such as `member` may hold its own name.
 */
export function secondHeaderCheck(
  { header, format }: Sheet,
  wanted: string[],
  mayBeSound = false,
): (cells: Row, row: number) => void {
  if (format === "JSON Lines" || format === "Parquet") return () => {};
  const places = new Map(wanted.map((name) => [columnKey(name), findColumn(header, name)]));
  const columns = [...places].filter(([, place]) => place >= 0);

  return (cells, row) => {
    const keys = cells.map((cell) => columnKey(cellText(cell)));
    const named = columns.filter(([key]) => keys.includes(key)).length;
    // An offer may well hold one column's name, such as the outcome "bought".
    if (named < 2 || named <= columns.length / 2) return;
    const moved = columns.find(([key, place]) => keys[place] !== key && (!mayBeSound || keys.includes(key)));
    if (moved)
      throw new Refusal(
        "invalid",
        `Row ${row} is a second header, in which "${header[moved[1]]}" is in another place or missing. Give every part of the file the same columns in the same order`,
      );
  };
}
