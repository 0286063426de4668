import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Refusal } from "@/lib/refusal";
import { packageRoot } from "../config";
import { logger } from "../logger";
import { lockDirectory } from "./lock-directory";

/**
 * Runs PGlite in a child process, behind a socket that only this user can reach.
 * Both processes lock the folder: a long query stalls the child's lock, and the child can outlive a killed parent.
 */
export async function startEmbedded(
  dataDirectory: string,
): Promise<{ socketDirectory: string; stop: () => Promise<void> }> {
  mkdirSync(dataDirectory, { recursive: true, mode: 0o700 });
  const release = await lockDirectory(dataDirectory, "server");
  const socketDirectory = mkdtempSync(join(tmpdir(), "floorline-"));
  const child = fork(join(packageRoot(), "dist", "database.js"), [dataDirectory, socketDirectory], { execArgv: [] });
  const exited = once(child, "exit");
  const ready = await Promise.race([once(child, "message").then(() => true), exited.then(() => false)]);
  if (!ready) {
    await release();
    throw new Refusal("unavailable", `The embedded database in ${dataDirectory} did not start`);
  }

  const onCrash = () => {
    logger().fatal("The embedded database ended. Committed data is safe; start Floorline again");
    process.exit(1);
  };
  child.once("exit", onCrash);
  return {
    socketDirectory,
    async stop() {
      child.off("exit", onCrash).disconnect();
      await exited;
      await release();
    },
  };
}
