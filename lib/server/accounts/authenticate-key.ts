import { LRUCache } from "lru-cache";
import type { Permission } from "@/lib/policy/roles";
import { now, nowDate } from "../clock";
import { db } from "../db/client";
import { singleton } from "../singleton";
import { can, userActor, type KeyActor } from "./actor";
import { hashToken } from "./tokens";

export const KEY_PREFIX = "fl_";
/** How long another instance may go on accepting a revoked key. */
export const KEY_CACHE_MS = 1_000;
const USE_RECORDED_EVERY_MS = 60_000;

/** Holding the promise means that requests which arrive during a look-up share it. */
const recentKeys = () =>
  singleton("recent-keys", () => new LRUCache<string, Promise<KeyActor | null>>({ max: 1_000, ttl: KEY_CACHE_MS }));

/** Null for an unknown or revoked key. A key seen in the last second costs no hash and no query. */
export function authenticateKey(key: string): Promise<KeyActor | null> {
  const recent = recentKeys();
  let found = recent.get(key);
  if (!found) {
    found = readKey(key);
    recent.set(key, found);
    found.catch(() => recent.delete(key));
  }
  return found;
}

/** Call after committing any change to a key or its owner. */
export function forgetRecentKeys(): void {
  recentKeys().clear();
}

/**
 * A key does no more than its owner still may. Serving is the exception: checkout must not lose its prices because the
 * person who made the key has left.
 */
export function scopesInForce(key: {
  scopes: string[];
  owner: { id: string; name: string; roles: string[]; disabledAt: Date | null };
}): Permission[] {
  const ownerMay = (scope: Permission) => !key.owner.disabledAt && can(userActor(key.owner), scope);
  return (key.scopes as Permission[]).filter((scope) => scope === "quotes.serve" || ownerMay(scope));
}

async function readKey(key: string): Promise<KeyActor | null> {
  const row = await db().apiKey.findUnique({ where: { keyHash: hashToken(key) }, include: { owner: true } });
  if (!row || row.revokedAt) return null;
  if (now() - (row.usedAt?.getTime() ?? 0) > USE_RECORDED_EVERY_MS)
    await db().apiKey.update({ where: { id: row.id }, data: { usedAt: nowDate() } });
  return { kind: "key", id: row.id, name: row.name, scopes: scopesInForce(row), ownerId: row.ownerId };
}
