import { pool, type Sql } from "./client";

const QUERY_TIMEOUT_MS = 20_000;
/** An instance that freezes while it holds a stream must not hold up the others for long. */
const BEGIN = "BEGIN; SET LOCAL idle_in_transaction_session_timeout = '15s'";

type Send = <Reply>(statement: Promise<Reply>) => Promise<Reply>;

/**
 * A transaction with no Prisma in the way, for the write path. It resolves only once the commit is confirmed.
 * `send` takes a statement that is not waited for yet, so that the next, or the commit, follows without a round trip.
 */
export async function withTransaction<Result>(work: (sql: Sql, send: Send) => Promise<Result>): Promise<Result> {
  const client = await pool().connect();
  const sql: Sql = async (text, values) => {
    const query = { text, values, query_timeout: QUERY_TIMEOUT_MS };
    return (await client.query(query)).rows;
  };
  const sent: Promise<unknown>[] = [];
  const send: Send = (statement) => {
    sent.push(statement);
    statement.catch(() => {});
    return statement;
  };
  try {
    send(sql(BEGIN));
    const result = await work(sql, send);
    // After a failed statement, Postgres answers COMMIT by rolling back, so every answer must be checked.
    await Promise.all([...sent, sql("COMMIT")]);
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
