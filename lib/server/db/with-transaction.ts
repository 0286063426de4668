import { pool, type Sql } from "./client";

const QUERY_TIMEOUT_MS = 20_000;

/** A transaction with no Prisma in the way, for the write path. It resolves only once the commit is confirmed. */
export async function withTransaction<Result>(work: (sql: Sql) => Promise<Result>): Promise<Result> {
  const client = await pool().connect();
  const sql: Sql = async (text, values) => {
    const query = { text, values, query_timeout: QUERY_TIMEOUT_MS };
    return (await client.query(query)).rows;
  };
  try {
    // An instance that freezes while it holds a stream must not hold up the others for long.
    await sql("BEGIN; SET LOCAL idle_in_transaction_session_timeout = '15s'");
    const result = await work(sql);
    await sql("COMMIT");
    client.release();
    return result;
  } catch (error) {
    await sql("ROLLBACK").then(
      () => client.release(),
      () => client.release(true),
    );
    throw error;
  }
}
