import { Refusal } from "@/lib/refusal";
import { MAX_BATCH } from "../serving/schemas";

/** Runs before validation, which would otherwise work through every item of a batch that cannot be accepted. */
export function refuseLongLists(body: unknown): void {
  if (typeof body !== "object" || body === null) return;
  for (const field in body) {
    const value = (body as Record<string, unknown>)[field];
    if (Array.isArray(value) && value.length > MAX_BATCH) {
      throw new Refusal("too-large", `${field}: A batch or list may have at most ${MAX_BATCH} items`, field);
    }
  }
}
