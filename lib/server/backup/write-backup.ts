import { createWriteStream, existsSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import pg from "pg";
import { Refusal } from "@/lib/refusal";
import { now } from "../clock";
import { config } from "../config";
import type { Sql } from "../db/client";
import { PORTABLE_SETTINGS, type BackupHeader } from "./backup-file";
import { withBareDatabase } from "./with-bare-database";

/** Sign-ins and leases must not come back to life, and restore writes the history of migrations itself. */
const LEFT_OUT = ["sessions", "account_links", "routines", "_prisma_migrations"];
const PAGE_BYTES = 32 * 2 ** 20;
const PAGE_ROWS = 5_000;

type Table = BackupHeader["tables"][number] & { widestBytes: number };

/** Writes one consistent snapshot, without changing the database. The file appears only once it is whole. */
export async function writeBackup(file: string): Promise<BackupHeader> {
  const { databaseUrl, dataDirectory } = config();
  if (existsSync(file)) throw new Refusal("conflict", `${file} already exists. Choose another name`);
  if (!databaseUrl && !existsSync(join(dataDirectory, "database"))) throw nothingIn(dataDirectory);
  const draft = `${file}.partial`;
  return withBareDatabase("ISOLATION LEVEL REPEATABLE READ READ ONLY", async (sql) => {
    await sql(PORTABLE_SETTINGS);
    const tables = await measureTables(sql);
    const header = await describeBackup(sql, tables);
    try {
      const output = createWriteStream(draft, { mode: 0o600, flush: true });
      await pipeline(backupText(sql, header, tables), createGzip({ level: 1 }), output);
      await rename(draft, file);
    } finally {
      await rm(draft, { force: true });
    }
    return header;
  });
}

const nothingIn = (place: string) =>
  new Refusal("not-found", `There is no installation in ${place}. Set FLOORLINE_DATA or DATABASE_URL as for start`);

async function measureTables(sql: Sql): Promise<Table[]> {
  const found = await sql<{ name: string; width: string }>(
    `SELECT relname::text AS name, (
       SELECT coalesce(string_agg(format('coalesce(octet_length(%I), 0)', attname), ' + '), '0') FROM pg_attribute
       WHERE attrelid = pg_class.oid AND atttypid IN ('text'::regtype, 'bytea'::regtype)) AS width
     FROM pg_class WHERE relkind = 'r' AND relnamespace = to_regnamespace(quote_ident(current_schema())) ORDER BY 1`,
  );
  if (!found.some(({ name }) => name === "streams")) throw nothingIn("this database");
  const tables: Table[] = [];
  for (const { name, width } of found.filter(({ name }) => !LEFT_OUT.includes(name))) {
    const [size] = await sql<Omit<Table, "name">>(
      `SELECT count(*) AS rows, coalesce(max(${width}), 0) AS "widestBytes" FROM ${pg.escapeIdentifier(name)}`,
    );
    tables.push({ name, ...size });
  }
  return tables;
}

async function describeBackup(sql: Sql, tables: Table[]): Promise<BackupHeader> {
  const [facts] = await sql<Pick<BackupHeader, "secretFingerprint" | "migrations" | "sequences">>(
    `SELECT (SELECT value FROM "Setting" WHERE name = 'secret-fingerprint') AS "secretFingerprint",
       (SELECT json_agg(migration_name ORDER BY migration_name) FROM _prisma_migrations) AS migrations,
       (SELECT coalesce(json_object_agg(sequencename, last_value), '{}') FROM pg_sequences
        WHERE schemaname = current_schema() AND last_value IS NOT NULL) AS sequences`,
  );
  const counts = tables.map(({ name, rows }) => ({ name, rows }));
  return { format: "floorline-backup/1", takenAtMs: now(), ...facts, tables: counts };
}

async function* backupText(sql: Sql, header: BackupHeader, tables: Table[]): AsyncGenerator<string> {
  yield `${JSON.stringify(header)}\n`;
  for (const { name, rows, widestBytes } of tables) {
    const pageRows = Math.min(PAGE_ROWS, Math.ceil(PAGE_BYTES / (widestBytes + 1)));
    await sql(
      `DECLARE page NO SCROLL CURSOR FOR SELECT (stored.*)::text AS row FROM ${pg.escapeIdentifier(name)} stored`,
    );
    for (let written = 0; written < rows; written += pageRows) {
      const page = await sql<{ row: string }>(`FETCH ${pageRows} FROM page`);
      yield page.map(({ row }) => `${JSON.stringify(row)}\n`).join("");
    }
    await sql("CLOSE page");
  }
}
