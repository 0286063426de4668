import { hash } from "node:crypto";
import canonicalize from "canonicalize";

/** RFC 8785 text. These are the bytes that are stored and hashed. */
export function canonicalJson(value: unknown): string {
  const text = canonicalize(value);
  if (text === undefined) throw new TypeError("The value has no JSON form");
  return text;
}

export function sha256Hex(data: string | Uint8Array): string {
  return hash("sha256", data, "hex");
}

/** How revisions, certificates and models are named. */
export function hashOf(value: unknown): string {
  return sha256Hex(canonicalJson(value));
}
