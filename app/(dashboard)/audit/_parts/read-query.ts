import type { z } from "zod";
import { readFilters, type SearchParams } from "@/app/_server/read-filters";
import { viewerTimeZone } from "@/app/_server/viewer";
import { dayRange } from "@/lib/day-range";
import { parseInput } from "@/lib/parse-input";
import { isRefusal } from "@/lib/refusal";

export type Given = Record<string, string | undefined>;

/** A page's filters in the URL's zone, or else the viewer's. A wrong one is reported beside the form, which stays there to be corrected. */
export async function readQuery<Schema extends z.ZodType>(schema: Schema, searchParams: SearchParams) {
  const given: Given = await readFilters(searchParams);
  given.timeZone ??= await viewerTimeZone();
  try {
    dayRange(given, given.timeZone);
    return { given, filters: parseInput(schema, given), problem: null };
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return { given, filters: null, problem: error.message };
  }
}

export function hrefWith(path: string, query: Record<string, string | number | undefined>): string {
  const entries = Object.entries(query).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, String(value)]],
  );
  return `${path}?${new URLSearchParams(entries)}`;
}
