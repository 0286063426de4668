import { expect, test } from "vitest";
import { z } from "zod";
import { OPERATIONS } from "@/lib/server/api/registry";
import { isForKeys, resolveSchema } from "@/lib/server/openapi/document";
import { describeField } from "@/lib/server/openapi/schema-fields";
import { useApi } from "../support/use-api";
import { useInstallation } from "../support/use-installation";

useInstallation();
const api = useApi();
const readDocument = async () => (await api.call(null, "GET", "/api/v1/openapi.json")).body;

test("every route that a key can call is described once, with its scope and its path's parameters", async () => {
  const { openapi, paths } = await readDocument();
  expect(openapi).toBe("3.1.0");
  expect(new Set(OPERATIONS.map(({ id }) => id)).size).toBe(OPERATIONS.length);
  for (const { id, path, method, permission } of OPERATIONS.filter(isForKeys)) {
    const { operationId, parameters, security } = paths[path][method.toLowerCase()];
    expect([operationId, security[0]?.apiKey[0] ?? "public"]).toEqual([id, permission]);
    const inPath = parameters.filter((parameter) => parameter.in === "path").map(({ name }) => `{${name}}`);
    expect(inPath.sort(), id).toEqual((path.match(/\{\w+\}/g) ?? []).sort());
  }
});

test("every reference leads to a named schema", async () => {
  const document = await readDocument();
  const references = [...JSON.stringify(document).matchAll(/"\$ref":"([^"]*)"/g)].map(([, target]) => target);
  const named = Object.keys(document.components.schemas).map((name) => `#/components/schemas/${name}`);
  expect(new Set(references)).toEqual(new Set(named));
  expect(named.filter((name) => name.includes("__schema"))).toEqual([]);
});

test("the published schema of a quote request accepts and refuses what the server does", async () => {
  const document = await readDocument();
  const { schema } = document.paths["/api/v1/quotes"].post.requestBody.content["application/json"];
  const published = z.fromJSONSchema(resolveSchema(document, schema));
  const request = { requestId: "request 1", product: "plan", customerId: "Zoë", features: { size: 1, town: null } };
  expect(published.safeParse({ ...request, jurisdiction: "US-NY" }).error).toBeUndefined();
  for (const wrong of [{ customerId: undefined }, { customerId: "a\nb" }, { baselineMinor: 0.5 }, { other: 1 }]) {
    expect(published.safeParse({ ...request, ...wrong }).success).toBe(false);
  }
});

test("the reference spells out lists, choices and limits", async () => {
  const document = await readDocument();
  const { schema } = document.paths["/api/v1/quotes/batch"].post.responses[200].content["application/json"];
  const [results] = describeField(document, "", schema, true).fields;
  expect(results.type).toBe("list of object");
  const [quote, problem] = results.fields;
  expect(quote.fields).toContainEqual(expect.objectContaining({ name: "notice", type: "string or null" }));
  expect(quote.fields[0].rules).toEqual(["at most 40 characters"]);
  expect(problem.fields[0].fields).toContainEqual(expect.objectContaining({ name: "field", required: false }));
});
