import type pg from "pg";
import { pool, type Sql } from "../db/client";
import { openDatabase } from "../db/open-database";
import { forgetSingletons } from "../singleton";

/** One transaction, with no time limit, on the database as it is: no migration is applied. A failure rolls it back. */
export async function withBareDatabase<Result>(
  mode: string,
  work: (sql: Sql, client: pg.PoolClient) => Promise<Result>,
): Promise<Result> {
  const close = await openDatabase({ migrating: false });
  const client = await pool().connect();
  const sql: Sql = async (text, values) => (await client.query(text, values)).rows;
  try {
    await sql(`BEGIN ${mode}`);
    const result = await work(sql, client);
    await sql("COMMIT");
    return result;
  } finally {
    client.release();
    await close();
    forgetSingletons();
  }
}
