import pg from "pg";
import { Refusal } from "@/lib/refusal";
import { config } from "../config";
import { logger } from "../logger";
import { singleton } from "../singleton";
import { startEmbedded } from "./embedded";
import { migrate } from "./migrate";

const types = new pg.TypeOverrides();
types.setTypeParser(pg.types.builtins.INT8, Number);

/** Connects to `DATABASE_URL`, or starts the embedded database, and applies the migrations. Returns how to close it. */
export async function openDatabase({ migrating = true } = {}): Promise<() => Promise<void>> {
  const { databaseUrl, dataDirectory, poolSize } = config();
  const embedded = databaseUrl ? null : await startEmbedded(dataDirectory);
  const connection = embedded
    ? // PGlite has one session. A second connection would join the first one's transaction and lose rows.
      {
        host: embedded.socketDirectory,
        user: "postgres",
        database: "postgres",
        port: 5432,
        max: 1,
        idleTimeoutMillis: 0,
      }
    : { connectionString: databaseUrl, max: poolSize, keepAlive: true };
  const pool = singleton(
    "pool",
    () => new pg.Pool({ ...connection, types, pipeline: true, connectionTimeoutMillis: 30_000 }),
  );
  pool.on("error", (error) => logger().warn({ error }, "An idle database connection was lost"));
  // A borrowed connection's failure also rejects its query. Without a listener it would end the process.
  pool.on("connect", (client) => client.on("error", () => {}));

  const close = async () => {
    await pool.end();
    await embedded?.stop();
  };
  try {
    await pool.query("SELECT").catch((error: NodeJS.ErrnoException) => {
      throw new Refusal("unavailable", `Cannot connect to the database: ${error.message || error.code}`);
    });
    if (migrating) await migrate(pool);
  } catch (error) {
    await close();
    throw error;
  }
  return close;
}
