import { z } from "zod";

export const columnNameSchema = z.string().trim().min(1, "Name a column").max(100);

/** Two spellings name the same column when they differ only in case, spaces, underscores or hyphens. */
export function columnKey(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_\u200b-]+/g, "");
}

/** "offerPrice_EUR" is "offer price eur". */
export function nameWords(name: string): string {
  return name
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim()
    .toLowerCase();
}
