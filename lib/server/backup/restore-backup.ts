import { existsSync } from "node:fs";
import { join } from "node:path";
import pg from "pg";
import { Refusal } from "@/lib/refusal";
import { SYSTEM } from "../accounts/actor";
import { config } from "../config";
import { sql as query, type Sql } from "../db/client";
import { applyMigrations, readMigrations } from "../db/migrate";
import { openInstallation } from "../open-installation";
import { secretFor } from "../secrets";
import { governed } from "../streams/governance";
import { damaged, headerSchema, PORTABLE_SETTINGS, readBackupLines, type BackupHeader } from "./backup-file";
import { withBareDatabase } from "./with-bare-database";

const PAGE_CHARACTERS = 2 * 2 ** 20;

/** Loads a backup into an empty database, whole or not at all, then upgrades it and records the restore in the trail. */
export async function restoreBackup(file: string): Promise<BackupHeader> {
  const lines = readBackupLines(file);
  const { data: header } = headerSchema.safeParse((await lines.next()).value);
  if (!header) throw damaged(file, "it has no header");
  requireSecretOf(header);
  const scripts = migrationsOf(header);

  await withBareDatabase("", async (sql, client) => {
    await sql(PORTABLE_SETTINGS);
    await requireEmpty(sql);
    await applyMigrations(client, scripts);
    const resumeRules = await suspendRules(sql);
    for (const table of header.tables) await loadTable(sql, table, lines, file);
    if (!(await lines.next()).done) throw damaged(file, "it has more rows than its header lists");
    for (const [name, last] of Object.entries(header.sequences)) {
      await sql("SELECT setval(quote_ident($1), $2)", [name, last]);
    }
    await resumeRules();
    await sql("ANALYZE");
  });
  await recordRestore(header);
  return header;
}

function requireSecretOf({ secretFingerprint }: BackupHeader): void {
  const { secret, dataDirectory } = config();
  const file = join(dataDirectory, "secret");
  // Checked in this order because asking for the secret would make a new one.
  if ((secret || existsSync(file)) && secretFor("fingerprint") === secretFingerprint) return;
  const message = `This backup needs the secret of the installation that made it. Put that in FLOORLINE_SECRET, or in ${file}`;
  throw new Refusal("conflict", message);
}

function migrationsOf({ migrations }: BackupHeader): Map<string, string> {
  const known = readMigrations();
  const unknown = migrations.find((name) => !known.has(name));
  if (unknown)
    throw new Refusal("conflict", `The backup is from a newer Floorline (migration ${unknown}). Upgrade first`);
  return new Map([...known].filter(([name]) => migrations.includes(name)));
}

async function requireEmpty(sql: Sql): Promise<void> {
  if ((await sql("SELECT FROM pg_tables WHERE schemaname = current_schema()")).length === 0) return;
  const remedy = config().databaseUrl ? "Point DATABASE_URL at a new database" : "Set FLOORLINE_DATA to a new folder";
  throw new Refusal("conflict", `The database is not empty, and a restore never overwrites. ${remedy}`);
}

/** Tables load in any order and append-only ones lose their seed rows. Adding the foreign keys again checks them. */
async function suspendRules(sql: Sql): Promise<() => Promise<unknown>> {
  const [{ suspend, resume }] = await sql<{ suspend: string; resume: string }>(
    `SELECT string_agg(suspend, ';') AS suspend, string_agg(resume, ';') AS resume FROM (
       SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname),
         format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid))
       FROM pg_constraint WHERE contype = 'f' AND connamespace = to_regnamespace(quote_ident(current_schema()))
       UNION ALL
       SELECT format('ALTER TABLE %I DISABLE TRIGGER USER', tablename), format('ALTER TABLE %I ENABLE TRIGGER USER', tablename)
       FROM pg_tables WHERE schemaname = current_schema()) AS rules (suspend, resume)`,
  );
  await sql(suspend);
  return () => sql(resume);
}

async function loadTable(sql: Sql, table: BackupHeader["tables"][number], lines: AsyncIterator<unknown>, file: string) {
  const name = pg.escapeIdentifier(table.name);
  await sql(`DELETE FROM ${name}`);
  // Sent as JSON, which the driver would take several times longer to write as an array.
  const insert = `INSERT INTO ${name} SELECT * FROM unnest(ARRAY(SELECT json_array_elements_text($1::text::json))::${name}[])`;
  for (let loaded = 0; loaded < table.rows;) {
    const page: string[] = [];
    for (let characters = 0; loaded < table.rows && characters < PAGE_CHARACTERS; loaded++) {
      const { value: row } = await lines.next();
      if (typeof row !== "string") throw damaged(file, `rows of ${table.name} are missing`);
      page.push(row);
      characters += row.length;
    }
    await sql(insert, [JSON.stringify(page)]).catch((error: pg.DatabaseError) => {
      // Classes 22 and 23 are bad data and broken constraints.
      throw /^2[23]/.test(error.code ?? "") ? damaged(file, `a row of ${table.name} is not valid`) : error;
    });
  }
}

/** An auditor who holds a later checkpoint finds here where each stream was cut. */
async function recordRestore({ takenAtMs }: BackupHeader): Promise<void> {
  const close = await openInstallation();
  try {
    const streams = await query("SELECT id, size FROM streams ORDER BY id");
    await governed(SYSTEM, (_, record) =>
      record("installation.restored", "installation:database", { backupTakenAtMs: takenAtMs, streams }),
    );
  } finally {
    await close();
  }
}
