import { Refusal } from "@/lib/refusal";
import type { Operation } from "./operation";
import { isStorable } from "./read-json";
import { OPERATIONS } from "./registry";

export interface Match {
  operation: Operation;
  params: Record<string, string>;
}

const FIXED = new Map<string, Match>();
const PATTERNS: { operation: Operation; pattern: RegExp }[] = [];
for (const operation of OPERATIONS) {
  if (!operation.path.includes("{")) FIXED.set(`${operation.method} ${operation.path}`, { operation, params: {} });
  // Uptime monitors ask with HEAD. Other routes refuse it, because some record an export when they are read.
  if (operation.permission === "public" && operation.method === "GET") {
    FIXED.set(`HEAD ${operation.path}`, { operation, params: {} });
  }
  const source = operation.path.replaceAll(".", "\\.").replace(/\{(\w+)\}/g, "(?<$1>[^/]+)");
  PATTERNS.push({ operation, pattern: new RegExp(`^${source}$`) });
}

/** A fixed path wins over one with parameters. */
export function findOperation(method: string, path: string): Match | null {
  const fixed = FIXED.get(`${method} ${path}`);
  if (fixed) return fixed;
  for (const { operation, pattern } of PATTERNS) {
    const found = operation.method === method ? pattern.exec(path) : null;
    if (!found) continue;
    const params = Object.entries(found.groups ?? {}).map(([name, text]) => [name, decodeSegment(name, text)]);
    return { operation, params: Object.fromEntries(params) };
  }
  return null;
}

export function allowedMethods(path: string): string[] {
  return [...new Set(PATTERNS.filter(({ pattern }) => pattern.test(path)).map(({ operation }) => operation.method))];
}

/** Blank values count as absent, as they do when a form leaves a filter empty. */
export function parseQuery(text: string): Record<string, string> {
  const entries = [...new URLSearchParams(text)].filter(([, value]) => value !== "");
  return Object.fromEntries(entries.map(([name, value]) => [name, storable(name, value)]));
}

function decodeSegment(name: string, text: string): string {
  try {
    return storable(name, decodeURIComponent(text));
  } catch {
    throw new Refusal("malformed", `${name}: not valid percent-encoded text`, name);
  }
}

function storable(name: string, text: string): string {
  if (!isStorable(text)) throw new Refusal("malformed", `${name}: contains a NUL`, name);
  return text;
}
