import type { IncomingMessage, ServerResponse } from "node:http";
import { pipeline } from "node:stream/promises";
import { parseInput } from "@/lib/parse-input";
import { authorize, SYSTEM } from "../accounts/actor";
import { authenticateRequest } from "../accounts/authenticate-request";
import { noteRefusal } from "../integration/note-refusal";
import type { Download } from "./operation";
import { problem, problemFor, type Problem } from "./problem";
import { spendRate } from "./rate-limit";
import { readJson } from "./read-json";
import { refuseLongLists } from "./refuse-long-lists";
import { allowedMethods, findOperation, parseQuery, type Match } from "./route";

const COMMON_HEADERS = ["Cache-Control", "no-store", "X-Content-Type-Options", "nosniff"];

/** The API is answered ahead of Next, whose router alone costs many times what a quote does. */
export function isApiRequest(url: string): boolean {
  return url.startsWith("/api/") && !url.startsWith("/api/auth/");
}

/** Never rejects: every failure becomes a problem document. */
export async function handleApiRequest(request: IncomingMessage, response: ServerResponse): Promise<void> {
  let match: Match | null = null;
  let actor = SYSTEM;
  let sent: unknown;
  try {
    const url = request.url ?? "";
    const mark = url.indexOf("?");
    const path = mark < 0 ? url : url.slice(0, mark);
    match = findOperation(request.method ?? "", path);
    if (!match) return refuseRoute(request, response, path);

    const { operation } = match;
    if (operation.permission !== "public") {
      actor = await authenticateRequest(request);
      authorize(actor, operation.permission);
      spendRate(actor, 1);
    }
    if (typeof operation.body === "object") sent = await readJson(request);
    refuseLongLists(sent);
    const result = await operation.handle({
      actor,
      request,
      params: operation.params ? parseInput(operation.params, match.params) : {},
      query: operation.query ? parseInput(operation.query, parseQuery(url.slice(path.length))) : {},
      body: typeof operation.body === "object" ? parseInput(operation.body, sent) : undefined,
    });
    if (typeof operation.response === "string") await sendDownload(response, result as Download);
    else sendJson(response, operation.status ?? 200, "application/json", result);
  } catch (error) {
    const failure = response.destroyed ? null : problemFor(error);
    if (failure && match?.operation.permission === "quotes.serve") {
      const input = match.params.id === undefined ? sent : match.params;
      noteRefusal({ operationId: match.operation.id, actor, input, problem: failure });
    }
    // Once a download has begun, only a broken connection tells the caller that it is incomplete.
    if (!failure || response.headersSent) response.destroy();
    else sendProblem(request, response, failure);
  }
}

function refuseRoute(request: IncomingMessage, response: ServerResponse, path: string): void {
  const allowed = allowedMethods(path).join(", ");
  if (allowed === "") return sendProblem(request, response, problem(404, "There is no such API route. See /api-docs"));
  response.setHeader("Allow", allowed);
  sendProblem(request, response, problem(405, `This route takes ${allowed}`));
}

function sendProblem(request: IncomingMessage, response: ServerResponse, failure: Problem): void {
  if (failure.status === 429 || failure.status === 503) response.setHeader("Retry-After", "1");
  if (failure.status === 401) response.setHeader("WWW-Authenticate", "Bearer");
  if (failure.status === 413 && !request.complete) response.setHeader("Connection", "close");
  sendJson(response, failure.status, "application/problem+json", failure);
}

function sendJson(response: ServerResponse, status: number, contentType: string, value: unknown): void {
  const text = JSON.stringify(value);
  response.writeHead(status, [
    "Content-Type",
    contentType,
    "Content-Length",
    Buffer.byteLength(text),
    ...COMMON_HEADERS,
  ]);
  response.end(text);
}

async function sendDownload(response: ServerResponse, { contentType, filename, body }: Download): Promise<void> {
  const disposition = filename
    ? ["Content-Disposition", `attachment; filename="${filename.replace(/[^\w.-]+/g, "-")}"`]
    : [];
  response.writeHead(200, ["Content-Type", contentType, ...disposition, ...COMMON_HEADERS]);
  if (typeof body === "string" || body instanceof Uint8Array) response.end(body);
  else await pipeline(body, response);
}
