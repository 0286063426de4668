import { LRUCache } from "lru-cache";
import { MINUTE_MS } from "@/lib/durations";
import { isGranted, type Permission, type Role } from "@/lib/policy/roles";
import { Refusal } from "@/lib/refusal";
import { now, nowDate } from "../clock";
import { sql } from "../db/client";
import { logger } from "../logger";
import { singleton } from "../singleton";
import type { KeyActor } from "./actor";
import { hashToken } from "./tokens";

export const KEY_PREFIX = "fl_";
/** How long another instance may go on accepting a revoked key. */
const KEY_CACHE_MS = 1_000;
const USE_RECORDED_EVERY_MS = MINUTE_MS;

/** Holding the promise means that requests which arrive during a look-up share it. */
const recentKeys = () =>
  singleton("recent-keys", () => new LRUCache<string, Promise<KeyActor | null>>({ max: 1_000, ttl: KEY_CACHE_MS }));

/** Null for an unknown or revoked key. A key seen in the last second costs no hash and no query. */
export function authenticateKey(key: string): Promise<KeyActor | null> {
  const recent = recentKeys();
  let found = recent.get(key);
  if (!found) {
    found = readKey(key).catch((error) => {
      recent.delete(key);
      logger().error({ error }, "An API key could not be checked");
      throw new Refusal("unavailable", "Floorline cannot reach its database. Try again");
    });
    recent.set(key, found);
  }
  return found;
}

/** Call after committing any change to a key or its owner. */
export function forgetRecentKeys(): void {
  recentKeys().clear();
}

interface KeyGrant {
  scopes: string[];
  ownerRoles: string[];
  ownerDisabled: boolean;
}

/**
 * A key does no more than its owner still may. Serving is the exception: checkout must not lose its prices because the
 * person who made the key has left.
 */
export function scopesInForce({ scopes, ownerRoles, ownerDisabled }: KeyGrant): Permission[] {
  const ownerMay = (scope: Permission) =>
    !ownerDisabled && (ownerRoles as Role[]).some((role) => isGranted(scope, role));
  return (scopes as Permission[]).filter((scope) => scope === "quotes.serve" || ownerMay(scope));
}

/** One statement, because a quote that arrives alone waits for it. */
const READ_KEY = `
  SELECT k.id, k.name, k.scopes, k.used_at AS "usedAt",
    u.id AS "ownerId", u.roles AS "ownerRoles", u.disabled_at IS NOT NULL AS "ownerDisabled"
  FROM api_keys k JOIN users u ON u.id = k.owner_id WHERE k.key_hash = $1 AND k.revoked_at IS NULL`;

async function readKey(key: string): Promise<KeyActor | null> {
  type Row = KeyGrant & { id: string; name: string; ownerId: string; usedAt: Date | null };
  const [row] = await sql<Row>(READ_KEY, [hashToken(key)]);
  if (!row) return null;
  if (now() - (row.usedAt?.getTime() ?? 0) > USE_RECORDED_EVERY_MS)
    await sql("UPDATE api_keys SET used_at = $2 WHERE id = $1", [row.id, nowDate()]);
  return { kind: "key", id: row.id, name: row.name, scopes: scopesInForce(row), ownerId: row.ownerId };
}
