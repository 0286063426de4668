import { execFile } from "node:child_process";
import { randomBytes } from "node:crypto";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { gunzipSync, gzipSync } from "node:zlib";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { HOUR_MS } from "@/lib/durations";
import { authenticateKey } from "@/lib/server/accounts/authenticate-key";
import { readSession } from "@/lib/server/accounts/sessions";
import { writeBackup } from "@/lib/server/backup/write-backup";
import { restoreBackup } from "@/lib/server/backup/restore-backup";
import { checkTrail } from "@/lib/server/audit/check-trail";
import { signCheckpoints } from "@/lib/server/audit/sign-checkpoints";
import { readStreamHeads } from "@/lib/server/audit/streams";
import { sha256Hex } from "@/lib/ledger/canonical";
import { db, sql } from "@/lib/server/db/client";
import { openInstallation } from "@/lib/server/open-installation";
import { forgetSingletons } from "@/lib/server/singleton";
import { makeCookie, makeKey, makeUser } from "../support/accounts";
import { approvedDeployment, verifyInstallation } from "../support/audit";
import { createInstallation, temporaryDirectory } from "../support/database";
import { productWithLog } from "../support/products";

const run = promisify(execFile);
const FLOORLINE_SECRET = randomBytes(32).toString("hex");
const AWKWARD = 'Zoë "(a,b)" \\ {NULL} 😀';
const folder = temporaryDirectory();
const newFile = () => join(folder, `${randomBytes(4).toString("hex")}.gz`);
afterAll(() => rmSync(folder, { recursive: true }));

async function installation(kind: "embedded" | "server") {
  const { env, remove } = await createInstallation(kind === "server");
  onTestFinished(remove);
  return { ...env, FLOORLINE_SECRET };
}

const floorline = (env, ...args) =>
  run(process.execPath, ["dist/cli.js", ...args], { env: { ...process.env, ...env } });

async function using(env, work) {
  for (const name in env) vi.stubEnv(name, env[name]);
  try {
    return await work();
  } finally {
    forgetSingletons();
    vi.unstubAllEnvs();
  }
}
const inside = (env, work) => using(env, () => openInstallation().then((close) => work().finally(close)));

async function trade() {
  await productWithLog();
  const deployment = await approvedDeployment({ windowMs: HOUR_MS });
  const quotes = await deployment.quotes(300);
  for (const quote of quotes.slice(0, 20)) await deployment.outcome(quote.id);
  const open = await deployment.quote({ requestId: AWKWARD, customerId: AWKWARD });
  const cookie = await makeCookie(await makeUser());
  return { deployment, open, cookie, key: (await makeKey()).key, since: await checkpoints(), rows: await digests() };
}

async function checkpoints() {
  await signCheckpoints();
  return (await readStreamHeads()).map(({ note }) => note);
}

/** Every row of every table, but for what a restore itself leaves out or adds. */
async function digests() {
  const only = { events: "stream_id > 0", streams: "id > 0", sessions: "false", _prisma_migrations: "false" };
  const found = {};
  for (const { tablename } of await sql("SELECT tablename::text FROM pg_tables WHERE schemaname = 'public'")) {
    const rows = await sql(`SELECT * FROM "${tablename}" WHERE ${only[tablename] ?? "true"}`);
    found[tablename] = sha256Hex(
      rows
        .map((row) => JSON.stringify(row))
        .sort()
        .join(),
    );
  }
  return found;
}

async function expectToCarryOn({ deployment, open, key, since, rows }) {
  expect(await digests()).toEqual(rows);
  expect(await authenticateKey(key)).not.toBeNull();
  expect(await deployment.quote({ requestId: AWKWARD, customerId: AWKWARD })).toEqual(open);
  expect(await deployment.quote({ customerId: AWKWARD })).toEqual(open);
  expect((await deployment.outcome(open.id)).status).toBe("recorded");
  await deployment.quotes(50);
  expect((await approvedDeployment()).streamId).toBeGreaterThan(deployment.streamId);
  await expect(sql("DELETE FROM events")).rejects.toThrow(/cannot be changed/);
  await expect(sql('UPDATE "Deployment" SET "productId" = "productId" || \'x\'')).rejects.toThrow(/foreign key/);
  const tally = { pricesReplayed: 351, olderCheckpoints: since.length };
  expect(await verifyInstallation({ since })).toMatchObject({ ok: true, failure: null, tally });
}

test.each([
  ["embedded", "embedded"],
  ["embedded", "server"],
  ["server", "server"],
  ["server", "embedded"],
])("a backup of the %s database restores to a new %s one, which verifies and serves", async (from, to) => {
  const [source, target, file] = [await installation(from), await installation(to), newFile()];
  const before = await inside(source, trade);
  expect((await floorline(source, "backup", file)).stdout).toContain("FLOORLINE_SECRET");
  expect(statSync(file).mode & 0o077).toBe(0);
  expect(gunzipSync(readFileSync(file)).toString()).not.toContain(FLOORLINE_SECRET);
  expect((await floorline(target, "restore", file)).stdout).toContain("Restored");
  await inside(target, async () => {
    expect(await readSession(before.cookie)).toBeNull();
    await expectToCarryOn(before);
  });
});

test("a copy of the stopped data folder is a backup", async () => {
  const source = { ...(await installation("embedded")), FLOORLINE_SECRET: "" };
  const before = await inside(source, trade);
  cpSync(source.FLOORLINE_DATA, join(folder, "copy"), { recursive: true });
  await inside({ ...source, FLOORLINE_DATA: join(folder, "copy") }, () => expectToCarryOn(before));
});

test("pg_dump and pg_restore work on a server", async () => {
  const [source, target, file] = [await installation("server"), await installation("server"), newFile()];
  const before = await inside(source, trade);
  await run("pg_dump", ["--format=custom", `--file=${file}`, source.DATABASE_URL]);
  await run("pg_restore", ["--no-owner", "--single-transaction", `--dbname=${target.DATABASE_URL}`, file]);
  await inside(target, () => expectToCarryOn(before));
});

test("a backup taken under load verifies, and its restore shows against later checkpoints", async () => {
  const [source, target, file] = [await installation("server"), await installation("server"), newFile()];
  const later = await inside(source, async () => {
    const { deployment } = await trade();
    let done = false;
    const backup = floorline(source, "backup", file).finally(() => (done = true));
    while (!done) await deployment.outcome((await deployment.quote()).id);
    await backup;
    await deployment.quote();
    return checkpoints();
  });
  await floorline(target, "restore", file);
  await inside(target, async () => {
    expect(await checkTrail()).toMatchObject({ ok: true });
    expect((await verifyInstallation({ since: later })).ok).toBe(false);
    const [{ body }] = await sql("SELECT body FROM events WHERE type = 'installation.restored'");
    expect(JSON.parse(body).data.streams).toContainEqual({
      id: 1,
      size: Number((await db().stream.findUnique({ where: { id: 1 } })).size),
    });
  });
});

test("a backup from an older version is upgraded, and taking it upgrades nothing", async () => {
  const [source, target, file] = [await installation("server"), await installation("server"), newFile()];
  const before = await inside(source, trade);
  const newer = join(folder, "newer");
  cpSync("prisma/migrations", join(newer, "prisma/migrations"), { recursive: true });
  symlinkSync(resolve("dist"), join(newer, "dist"));
  const added = join(newer, "prisma/migrations/99999999999999_added");
  mkdirSync(added);
  writeFileSync(join(added, "migration.sql"), `ALTER TABLE streams ADD COLUMN added integer DEFAULT 7`);

  await using({ ...source, FLOORLINE_ROOT: newer }, () => writeBackup(file));
  await inside(source, () => before.deployment.quote());
  const upgraded = { ...target, FLOORLINE_ROOT: newer };
  await using(upgraded, () => restoreBackup(file));
  expect(await inside(upgraded, () => sql("SELECT DISTINCT added FROM streams"))).toEqual([{ added: 7 }]);

  const fromNewer = newFile();
  await using(upgraded, () => writeBackup(fromNewer));
  await expect(using(source, () => restoreBackup(fromNewer))).rejects.toThrow(/newer Floorline/);
});

test("whatever is refused changes nothing", async () => {
  const [source, target, file] = [await installation("server"), await installation("server"), newFile()];
  const before = await inside(source, trade);
  await using(source, () => writeBackup(file));
  const restoring = (env, path = file) => expect(using(env, () => restoreBackup(path))).rejects;

  await expect(using(source, () => writeBackup(file))).rejects.toThrow(/already exists/);
  await expect(using(target, () => writeBackup(newFile()))).rejects.toThrow(/no installation/);
  await restoring(source).toThrow(/never overwrites/);
  await restoring({ ...target, FLOORLINE_SECRET: "another".repeat(5) }).toThrow(/needs the secret/);
  await restoring({ ...target, FLOORLINE_SECRET: "" }).toThrow(/needs the secret/);
  expect(readdirSync(target.FLOORLINE_DATA)).toEqual([]);

  const whole = readFileSync(file);
  const flipped = Buffer.from(whole);
  flipped[flipped.length - 6] ^= 1;
  const shortened = gzipSync(
    gunzipSync(whole)
      .toString()
      .replace(/[^\n]+\n$/, ""),
  );
  for (const bytes of [
    whole.subarray(0, whole.length >> 1),
    flipped,
    shortened,
    gzipSync("{}\n"),
    "price,bought",
    "",
  ]) {
    const bad = newFile();
    writeFileSync(bad, bytes);
    await restoring(target, bad).toThrow(/not a whole Floorline backup/);
  }
  await using(target, () => restoreBackup(file));
  await inside(target, () => expectToCarryOn(before));
});
