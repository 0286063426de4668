import { randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type pg from "pg";
import { Umzug } from "umzug";
import { sha256Hex } from "@/lib/ledger/canonical";
import { Refusal } from "@/lib/refusal";
import { packageRoot } from "../config";

const MIGRATION_LOCK = 72_707_369;
const HISTORY_TABLE = `CREATE TABLE IF NOT EXISTS _prisma_migrations (
  id varchar(36) PRIMARY KEY, checksum varchar(64) NOT NULL, finished_at timestamptz, migration_name varchar(255) NOT NULL,
  logs text, rolled_back_at timestamptz, started_at timestamptz NOT NULL DEFAULT now(),
  applied_steps_count integer NOT NULL DEFAULT 0)`;

/** Each migration's SQL by name, oldest first. */
export function readMigrations(): Map<string, string> {
  const folder = join(packageRoot(), "prisma", "migrations");
  const names = readdirSync(folder).filter((name) => /^\d/.test(name));
  return new Map(names.sort().map((name) => [name, readFileSync(join(folder, name, "migration.sql"), "utf8")]));
}

/** Applies what is pending in one transaction. */
export async function migrate(pool: pg.Pool): Promise<void> {
  const client = await pool.connect();
  try {
    await client.query("BEGIN");
    await applyMigrations(client, readMigrations());
    await client.query("COMMIT");
  } catch (error) {
    await client.query("ROLLBACK");
    throw error;
  } finally {
    client.release();
  }
}

/** Runs inside the caller's transaction, under a lock, and records each script as Prisma Migrate would. */
export async function applyMigrations(client: pg.PoolClient, scripts: Map<string, string>): Promise<void> {
  await client.query(`SELECT pg_advisory_xact_lock(${MIGRATION_LOCK}); ${HISTORY_TABLE}`);
  const history = await client.query<{ name: string }>("SELECT migration_name AS name FROM _prisma_migrations");
  const applied = history.rows.map((row) => row.name);
  const unknown = applied.find((name) => !scripts.has(name));
  if (unknown)
    throw new Refusal("conflict", `The database is from a newer Floorline (migration ${unknown}). Upgrade first`);

  await new Umzug({
    logger: undefined,
    migrations: [...scripts].map(([name, script]) => ({ name, up: () => client.query(script) })),
    storage: {
      executed: async () => applied,
      unlogMigration: () => Promise.reject(new Error("Migrations are never reverted")),
      async logMigration({ name }) {
        await client.query(
          "INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count) VALUES ($1, $2, $3, now(), 1)",
          [randomUUID(), sha256Hex(scripts.get(name) ?? ""), name],
        );
      },
    },
  }).up();
}
