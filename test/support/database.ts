import { randomBytes } from "node:crypto";
import { cpSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { rename } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import pg from "pg";

export const temporaryDirectory = () => mkdtempSync(join(tmpdir(), "floorline-test-"));

/** The environment of a new, empty installation: on the server at TEST_DATABASE_URL, or embedded. */
export async function createInstallation(
  onServer = process.env.TEST_DATABASE === "server",
  serverUrl = process.env.TEST_DATABASE_URL,
) {
  const directory = temporaryDirectory();
  const server = onServer ? await createServerDatabase(serverUrl) : null;
  if (!server) cpSync(await blankEmbeddedDatabase(), join(directory, "database"), { recursive: true });
  return {
    env: {
      FLOORLINE_DATA: directory,
      DATABASE_URL: server?.url ?? "",
      FLOORLINE_LOG_LEVEL: process.env.FLOORLINE_LOG_LEVEL ?? "error",
    },
    async remove() {
      await server?.drop();
      rmSync(directory, { recursive: true, force: true });
    },
  };
}

async function createServerDatabase(adminUrl?: string) {
  if (!adminUrl) throw new Error("Set TEST_DATABASE_URL to a Postgres server");
  const run = async (statement: string) => {
    const client = new pg.Client(adminUrl);
    await client.connect();
    await client.query(statement).finally(() => client.end());
  };
  const name = `floorline_${randomBytes(6).toString("hex")}`;
  await run(`CREATE DATABASE ${name}`);
  const url = Object.assign(new URL(adminUrl), { pathname: `/${name}` }).href;
  return { url, drop: () => run(`DROP DATABASE ${name} WITH (FORCE)`) };
}

/** Copying a cluster is several times quicker than initialising one for each test file. */
async function blankEmbeddedDatabase() {
  const blank = join("node_modules", ".floorline-blank-database");
  if (!existsSync(blank)) {
    const draft = `${blank}-${randomBytes(4).toString("hex")}`;
    await (await PGlite.create(draft)).close();
    await rename(draft, blank).catch(() => rmSync(draft, { recursive: true }));
  }
  return blank;
}
