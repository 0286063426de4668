import { once } from "node:events";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { PGLiteSocketServer } from "@electric-sql/pglite-socket";
import { openDurablePGlite } from "./durable-pglite";
import { lockDirectory } from "./lock-directory";

const [dataDirectory, socketDirectory] = process.argv.slice(2);
const parentLeft = once(process, "disconnect");
// Ctrl-C reaches the whole process group, and the server needs its database while it drains.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {});

const release = await lockDirectory(dataDirectory, "database");
const database = await openDurablePGlite(join(dataDirectory, "database"));
const server = new PGLiteSocketServer({
  db: database,
  path: join(socketDirectory, ".s.PGSQL.5432"),
  // The pool holds one. It replaces that one after a failed statement, without waiting for the old socket to close.
  maxConnections: 3,
});
await server.start();
if (process.connected) process.send?.("ready");

await parentLeft;
await server.stop();
await database.close();
await release();
rmSync(socketDirectory, { recursive: true, force: true });
process.exit(0);
