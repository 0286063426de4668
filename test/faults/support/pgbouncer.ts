import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { freePort } from "@/scripts/free-port";
import { databaseUser } from "@/scripts/start-postgres";
import { temporaryDirectory } from "../../support/database";

/** Pools by transaction, with fewer connections than its clients have, so that sessions really are shared. */
export async function startPgBouncer(databaseUrl: string) {
  const target = new URL(databaseUrl);
  const directory = temporaryDirectory();
  const port = await freePort();
  chmodSync(directory, 0o755);
  const settings = [
    "[databases]",
    `${target.pathname.slice(1)} = host=${target.hostname} port=${target.port || 5432} user=${target.username}`,
    "[pgbouncer]",
    "listen_addr = 127.0.0.1",
    `listen_port = ${port}`,
    "unix_socket_dir =",
    "auth_type = any",
    "pool_mode = transaction",
    "default_pool_size = 5",
  ];
  writeFileSync(join(directory, "pgbouncer.ini"), settings.join("\n"));
  const env = { PATH: `${process.env.PATH}:/usr/sbin` };
  const child = spawn("pgbouncer", ["pgbouncer.ini"], { cwd: directory, env, ...databaseUser() });
  await new Promise((resolve, reject) => {
    child.stderr.on("data", (chunk) => String(chunk).includes("process up") && resolve(null));
    child.once("error", reject).once("exit", () => reject(new Error("PgBouncer did not start")));
  });
  return {
    url: Object.assign(target, { port }).href,
    async stop() {
      child.kill("SIGKILL");
      await once(child, "exit");
      rmSync(directory, { recursive: true });
    },
  };
}
