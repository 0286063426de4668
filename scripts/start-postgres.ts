import { execFile, execFileSync } from "node:child_process";
import { chownSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { freePort } from "./free-port";

const output = (command: string, ...args: string[]) => execFileSync(command, args, { encoding: "utf8" }).trim();

/** Postgres and PgBouncer refuse to run as root. */
export function databaseUser(): { uid?: number; gid?: number } {
  if (process.getuid?.() !== 0) return {};
  return { uid: Number(output("id", "-u", "postgres")), gid: Number(output("id", "-g", "postgres")) };
}

/** A throwaway server on loopback, from the Postgres that `pg_config` names. Commits are durable. */
export async function startPostgres(settings: string[] = []) {
  const directory = mkdtempSync(join(tmpdir(), "floorline-postgres-"));
  const user = databaseUser();
  if (user.uid && user.gid) chownSync(directory, user.uid, user.gid);
  const programs = output("pg_config", "--bindir");
  const run = (program: string, ...args: string[]) =>
    promisify(execFile)(join(programs, program), ["-D", "data", ...args], { cwd: directory, ...user });

  const port = await freePort();
  const options = [`port=${port}`, "listen_addresses=127.0.0.1", "unix_socket_directories=", ...settings];
  const control = ["-w", "-l", "log", "-o", options.map((option) => `-c ${option}`).join(" ")];
  await run("initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync");
  await run("pg_ctl", ...control, "start");
  return {
    url: `postgres://postgres@127.0.0.1:${port}/postgres`,
    /** With no clean shutdown, so that it has to recover. */
    crashAndRestart: () => run("pg_ctl", ...control, "-m", "immediate", "restart"),
    async stop() {
      await run("pg_ctl", "-m", "immediate", "stop");
      rmSync(directory, { recursive: true });
    },
  };
}
