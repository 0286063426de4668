import type { z } from "zod";
import { readFilters, type SearchParams } from "@/app/_server/read-filters";
import { viewerTimeZone } from "@/app/_server/viewer";
import { parseInput } from "@/lib/parse-input";
import { isRefusal } from "@/lib/refusal";
import { periodOf, type Scope } from "@/lib/server/audit/quote-filters";

export type Given = Record<string, string | undefined>;

/** A page's filters in the URL's zone, or else the viewer's. A wrong one is reported beside the form, which stays there to be corrected. */
export async function readQuery<Schema extends z.ZodType<Scope>>(schema: Schema, searchParams: SearchParams) {
  const given: Given = await readFilters(searchParams);
  given.timeZone ??= await viewerTimeZone();
  try {
    const filters = parseInput(schema, given);
    periodOf(filters);
    return { given, filters, problem: null };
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
