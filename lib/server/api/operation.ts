import type { IncomingMessage } from "node:http";
import type { z } from "zod";
import type { Permission } from "@/lib/policy/roles";
import type { Actor } from "../accounts/actor";

/** An answer that is not JSON. With a filename, browsers save it. */
export interface Download {
  contentType: string;
  filename?: string;
  body: string | Uint8Array | AsyncIterable<string | Uint8Array>;
}

/** One API route. The router, the permission check, validation and the OpenAPI document are all made from these. */
export interface Operation<
  Params extends z.ZodObject = z.ZodObject,
  Query extends z.ZodObject = z.ZodObject,
  Body extends z.ZodType = z.ZodType,
  Reply extends z.ZodType | string = z.ZodType | string,
> {
  id: string;
  tag: string;
  summary: string;
  description?: string;
  method: "GET" | "POST" | "PUT" | "DELETE";
  /** Parameters are whole segments in braces. */
  path: string;
  /** A public operation is given the system actor, so it must take nothing from the caller on trust. */
  permission: Permission | "public";
  params?: Params;
  query?: Query;
  /** With "file", the handler reads `request` as a stream and enforces its own size limit. */
  body?: Body | "file";
  /** A schema for JSON, or the content type of a download. */
  response: Reply;
  /** 200 unless given. */
  status?: number;
  handle(input: {
    actor: Actor;
    params: z.output<Params>;
    query: z.output<Query>;
    body: z.output<Body>;
    request: IncomingMessage;
  }): Promise<Reply extends z.ZodType ? z.output<Reply> : Download>;
}

/** Infers the handler's types from the schemas beside it. */
export function defineOperation<
  Params extends z.ZodObject,
  Query extends z.ZodObject,
  Body extends z.ZodType,
  Reply extends z.ZodType | string,
>(operation: Operation<Params, Query, Body, Reply>): Operation {
  return operation as unknown as Operation;
}
