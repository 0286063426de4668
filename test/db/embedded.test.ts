import fs from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { openDurablePGlite } from "@/lib/server/db/durable-pglite";
import { startEmbedded } from "@/lib/server/db/embedded";
import { schemaDrift } from "@/scripts/schema-drift";
import { createInstallation } from "../support/database";

async function dataDirectory() {
  const installation = await createInstallation(false);
  onTestFinished(installation.remove);
  return installation.env.FLOORLINE_DATA;
}

test("every commit reaches the disk", async () => {
  const database = await openDurablePGlite(join(await dataDirectory(), "database"));
  await database.exec("CREATE TABLE kept (value integer)");
  const fsync = vi.spyOn(fs, "fsyncSync");
  for (let commit = 1; commit <= 5; commit++) {
    await database.query("INSERT INTO kept VALUES (1)");
    expect(fsync.mock.calls.length).toBeGreaterThanOrEqual(commit);
  }
  await database.close();
});

test("a second process cannot open the folder", async () => {
  const directory = await dataDirectory();
  const first = await startEmbedded(directory);
  await expect(startEmbedded(directory)).rejects.toThrow("Another Floorline");
  await first.stop();
});

test("the migrations build exactly the Prisma schema", async () => {
  expect(await schemaDrift()).toBe("");
});
