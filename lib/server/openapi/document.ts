import { z } from "zod";
import { isGranted } from "@/lib/policy/roles";
import manifest from "@/package.json" with { type: "json" };
import type { Operation } from "../api/operation";
import { problemSchema } from "../api/problem";

export type JsonSchema = z.core.JSONSchema.JSONSchema;
export type Content = Record<string, { schema: JsonSchema }>;

export interface DescribedOperation {
  operationId: string;
  tags: string[];
  summary: string;
  description?: string;
  /** The scheme's list holds the scope that is needed. */
  security: Record<string, string[]>[];
  parameters: { name: string; in: "path" | "query"; required: boolean; description?: string; schema: JsonSchema }[];
  requestBody?: { required: true; content: Content };
  responses: Record<string, { description: string; content: Content }>;
}

export type ApiDocument = ReturnType<typeof describeApi>;

const SCHEMAS_AT = "#/components/schemas/";
const FILE: Content = { "application/octet-stream": { schema: {} } };

/** The OpenAPI 3.1 document, whose schemas are the ones that validate requests. */
export function describeApi(operations: Operation[], serverUrl: string) {
  const schemas: Record<string, JsonSchema> = {};
  const convert: Convert = (schema, io) => {
    // Wrapped, so that a named schema becomes a reference even at the top.
    const options = { io, unrepresentable: "any" } as const;
    const text = JSON.stringify(z.toJSONSchema(z.object({ root: schema }), options));
    const { properties, $defs } = JSON.parse(text.replaceAll('"#/$defs/', `"${SCHEMAS_AT}`), forClients(io));
    Object.assign(schemas, $defs);
    return properties.root;
  };
  const paths: Record<string, Record<string, DescribedOperation>> = {};
  for (const operation of operations) {
    (paths[operation.path] ??= {})[operation.method.toLowerCase()] = describeOperation(operation, convert);
  }
  return {
    openapi: "3.1.0",
    info: {
      title: "Floorline",
      version: manifest.version,
      description: "Money is in a currency's ISO 4217 minor units wherever a name ends in Minor. Errors are RFC 9457.",
    },
    servers: [{ url: serverUrl }],
    tags: [...new Set(operations.map(({ tag }) => tag))].map((name) => ({ name })),
    paths,
    components: { schemas, securitySchemes: { apiKey: { type: "http", scheme: "bearer" } } },
  };
}

/** Follows a reference to a named schema. */
export function resolveSchema(document: ApiDocument, { $ref, ...schema }: JsonSchema): JsonSchema {
  return $ref ? { ...document.components.schemas[$ref.slice(SCHEMAS_AT.length)], ...schema } : schema;
}

type Convert = (schema: z.ZodType, io: "input" | "output") => JsonSchema;

const forClients = (io: string) => (key: string, value: unknown) => {
  // A generated client must not break when an answer gains a field, and many lack Unicode classes in patterns.
  if (io === "output" && key === "additionalProperties" && value === false) return undefined;
  const isPattern = key === "pattern" && typeof value === "string";
  return isPattern ? value.replaceAll("\\P{Cc}", "[^\\x00-\\x1f\\x7f-\\x9f]") : value;
};

function describeOperation(operation: Operation, convert: Convert): DescribedOperation {
  const { permission, body, response } = operation;
  const json = (schema: z.ZodType, io: "input" | "output") => ({ "application/json": { schema: convert(schema, io) } });
  return {
    operationId: operation.id,
    tags: [operation.tag],
    summary: operation.summary,
    description: operation.description,
    security: permission === "public" ? [] : [{ apiKey: [permission] }],
    parameters: [
      ...describeParameters("path", operation.params, convert),
      ...describeParameters("query", operation.query, convert),
    ],
    requestBody: body && { required: true, content: body === "file" ? FILE : json(body, "input") },
    responses: {
      [operation.status ?? 200]: {
        description: "Success",
        content: typeof response === "string" ? { [response]: { schema: {} } } : json(response, "output"),
      },
      default: {
        description: "A refusal. 429 and 503 carry Retry-After",
        content: { "application/problem+json": { schema: convert(problemSchema, "output") } },
      },
    },
  };
}

function describeParameters(place: "path" | "query", object: z.ZodObject | undefined, convert: Convert) {
  return Object.entries(object?.shape ?? {}).map(([name, field]) => {
    const { description, ...schema } = convert(field, "input");
    return { name, in: place, required: place === "path" || !field.safeParse(undefined).success, description, schema };
  });
}

/** What no key can be scoped to is for the dashboard's own pages, and is left out. */
export function isForKeys({ permission }: Operation): boolean {
  return permission === "public" || isGranted(permission, "key");
}
