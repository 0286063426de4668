import { PrismaPg } from "@prisma/adapter-pg";
import type pg from "pg";
import { singleton } from "../singleton";
import { PrismaClient, type Prisma } from "./generated/client";

export type Transaction = Prisma.TransactionClient;

/** Runs one statement. `bigint` columns arrive as numbers; cast `numeric` ones, such as sums, to `float8`. */
export type Sql = <Row>(text: string, values?: unknown[]) => Promise<Row[]>;

export function pool(): pg.Pool {
  return singleton("pool", () => {
    throw new Error("The database is not open. Start Floorline with `floorline start`");
  });
}

/** Never call this inside a transaction: the embedded database has one connection, so it would wait for ever. */
export function db(): PrismaClient {
  const transactionOptions = { maxWait: 30_000, timeout: 60_000 };
  return singleton("prisma", () => new PrismaClient({ adapter: new PrismaPg(pool()), transactionOptions }));
}

export const sql: Sql = async (text, values) => (await pool().query(text, values)).rows;

/** `sql`, inside a Prisma transaction. */
export function sqlIn(transaction: Transaction): Sql {
  return async <Row>(text: string, values: unknown[] = []) => {
    const rows = await transaction.$queryRawUnsafe<Record<string, unknown>[]>(text, ...values);
    for (const row of rows) {
      for (const column in row) if (typeof row[column] === "bigint") row[column] = Number(row[column]);
    }
    return rows as Row[];
  };
}
