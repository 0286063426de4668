import { config } from "../config";
import { sql } from "../db/client";

const CHECKPOINT_AFTER_BYTES = 32 * 2 ** 20;

/**
 * Does the work of Postgres's autovacuum and checkpointer, which PGlite lacks. Without it, each batch leaves a dead
 * copy of its stream's row, plans go stale, and the write-ahead log grows until the next restart.
 */
export async function tidyEmbeddedDatabase(): Promise<void> {
  if (config().databaseUrl) return;
  // Autovacuum's default thresholds. Each table has its own statement, so that quotes are served in between,
  // and ANALYZE takes a tenth of its usual sample, so that they wait less.
  const due = await sql<{ statement: string }>(
    `SELECT statement FROM pg_stat_user_tables JOIN pg_class ON oid = relid, LATERAL (VALUES
       (format('VACUUM %s', relid::regclass), n_dead_tup > 50 + 0.2 * reltuples),
       (format('SET LOCAL default_statistics_target = 10; ANALYZE %s', relid::regclass),
         n_mod_since_analyze > 50 + 0.1 * reltuples)) AS chores (statement, due)
     WHERE due`,
  );
  for (const { statement } of due) await sql(statement);

  const [{ bytes }] = await sql<{ bytes: number }>(
    "SELECT (pg_current_wal_lsn() - redo_lsn)::float8 AS bytes FROM pg_control_checkpoint()",
  );
  if (bytes > CHECKPOINT_AFTER_BYTES) await sql("CHECKPOINT");
}
