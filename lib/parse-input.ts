import type { z } from "zod";
import { Refusal } from "./refusal";

/** Validates outside input, refusing with the first wrong field's name. */
export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const path = issue.code === "unrecognized_keys" ? [...issue.path, issue.keys[0]] : issue.path;
  const field = path.join(".") || undefined;
  throw new Refusal("invalid", field ? `${field}: ${issue.message}` : issue.message, field);
}
