import { z } from "zod";
import { defineOperation, type Operation } from "../api/operation";
import { config } from "../config";
import { singleton } from "../singleton";
import { describeApi, isForKeys, type ApiDocument } from "./document";

export function apiDocument(operations: Operation[]): ApiDocument {
  return singleton("api-document", () => describeApi(operations.filter(isForKeys), config().publicUrl));
}

/** The given operations, and one that serves their description. */
export function withOpenApi(described: Operation[]): Operation[] {
  const operations: Operation[] = [
    ...described,
    defineOperation({
      id: "readOpenApi",
      tag: "Reference",
      summary: "Read this API's OpenAPI 3.1 document",
      method: "GET",
      path: "/api/v1/openapi.json",
      permission: "public",
      response: z.looseObject({ openapi: z.string() }),
      handle: async () => apiDocument(operations),
    }),
  ];
  return operations;
}
