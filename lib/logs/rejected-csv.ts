import { csvHeader, csvLines } from "@/lib/csv";

/** The file's own columns follow the two that explain, so the rows can be corrected and pasted back. */
export function rejectedCsvHeader(header: string[]): string {
  return csvHeader(["rejected_row", "rejected_because", ...header]);
}

export function rejectedCsvLines(rows: { row: number; reason: string; cells: string | null }[]): string {
  return csvLines(rows.map(({ row, reason, cells }) => [row, reason, ...(JSON.parse(cells ?? "[]") as string[])]));
}
