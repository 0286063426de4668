import { hash, randomBytes } from "node:crypto";

export function newToken(): string {
  return randomBytes(24).toString("hex");
}

/** A token has 192 random bits, so a fast hash is enough to make the stored form useless. */
export function hashToken(token: string): string {
  return hash("sha256", token);
}
