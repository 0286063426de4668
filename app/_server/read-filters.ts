import { isStorable } from "@/lib/server/api/read-json";

export type SearchParams = Promise<Record<string, string | string[] | undefined>>;

/** A page's query string with one value for each name. Blank values count as absent. */
export async function readFilters(searchParams: SearchParams): Promise<Record<string, string | undefined>> {
  const entries = Object.entries(await searchParams).map(([name, value]) => [name, [value].flat()[0]]);
  return Object.fromEntries(entries.filter(([, value]) => value && isStorable(value)));
}
