import { formatNumber } from "@/lib/format";
import { resolveSchema, type ApiDocument, type JsonSchema } from "./document";

/** One row of the reference. */
export interface SchemaField {
  name: string;
  type: string;
  required: boolean;
  description: string;
  /** Limits, choices and the default, in words. */
  rules: string[];
  fields: SchemaField[];
}

const MAX_DEPTH = 6;
const asSchema = (value: unknown): JsonSchema => (typeof value === "object" && value !== null ? { ...value } : {});
const choicesOf = (schema: JsonSchema) => (schema.anyOf ?? schema.oneOf)?.map(asSchema);

/** A schema as a tree for people to read. The fields of a list are those of its items. */
export function describeField(
  document: ApiDocument,
  name: string,
  given: JsonSchema,
  required: boolean,
  depth = 0,
): SchemaField {
  const schema = resolveSchema(document, given);
  const field = { name, required, description: schema.description ?? "", rules: rulesOf(schema) };
  if (depth > MAX_DEPTH) return { ...field, type: "any", fields: [] };
  const child = (name: string, part: unknown, required = true) =>
    describeField(document, name, asSchema(part), required, depth + 1);

  const choices = choicesOf(schema)?.map((choice) => child("", choice));
  if (choices) {
    const shaped = choices.filter(({ fields }) => fields.length > 0);
    const forms = shaped.map((choice, index) => ({ ...choice, name: index === 0 ? "either" : "or" }));
    return {
      ...field,
      type: [...new Set(choices.map(({ type }) => type))].join(" or "),
      description: field.description || (choices.find(({ description }) => description)?.description ?? ""),
      rules: [...field.rules, ...choices.flatMap(({ rules }) => rules)],
      fields: shaped.length === 1 ? shaped[0].fields : forms,
    };
  }
  if (schema.type === "array") {
    const item = child("", schema.items);
    return { ...field, type: `list of ${item.type}`, rules: [...field.rules, ...item.rules], fields: item.fields };
  }
  if (schema.type === "object" && !schema.properties) {
    const value = child("", schema.additionalProperties);
    return { ...field, type: `map of ${value.type}`, fields: value.fields };
  }
  const fields = Object.entries(schema.properties ?? {}).map(([name, part]) =>
    child(name, part, schema.required?.includes(name) ?? false),
  );
  return { ...field, type: schema.format ?? [schema.type ?? "any"].flat().join(" or "), fields };
}

function rulesOf(schema: JsonSchema): string[] {
  const values = schema.const === undefined ? schema.enum : [schema.const];
  const bound = (words: string, limit: unknown, unit = "") =>
    typeof limit === "number" && Math.abs(limit) < Number.MAX_SAFE_INTEGER && `${words} ${formatNumber(limit)}${unit}`;
  return [
    values?.map((value) => JSON.stringify(value)).join(", "),
    bound("at least", schema.minimum),
    bound("above", schema.exclusiveMinimum),
    bound("at most", schema.maximum),
    bound("below", schema.exclusiveMaximum),
    bound("at most", schema.maxLength, " characters"),
    bound("at most", schema.maxItems, " items"),
    schema.default !== undefined && `default ${JSON.stringify(schema.default)}`,
  ].filter((rule) => typeof rule === "string");
}
