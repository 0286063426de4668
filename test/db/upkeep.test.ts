import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { config } from "@/lib/server/config";
import { sql } from "@/lib/server/db/client";
import { tidyEmbeddedDatabase } from "@/lib/server/upkeep/tidy-embedded-database";
import { useInstallation } from "../support/use-installation";

useInstallation();

test("a row that is updated for ever takes no more room", async () => {
  const sizes = [];
  for (let round = 0; round < 4; round++) {
    await sql("DO $$ BEGIN FOR turn IN 1..500 LOOP UPDATE streams SET counters = repeat('x', 1500); END LOOP; END $$");
    await sql("SELECT pg_stat_force_next_flush()");
    await tidyEmbeddedDatabase();
    sizes.push((await sql("SELECT pg_relation_size('streams') AS bytes"))[0].bytes);
  }
  expect(sizes[3]).toBeLessThan(1.5 * sizes[0]);
  expect(await sql("SELECT reltuples FROM pg_class WHERE relname = 'streams'")).toEqual([{ reltuples: 1 }]);
});

test("the write-ahead log is reused", async () => {
  const oldestSegment = () => readdirSync(join(config().dataDirectory, "database", "pg_wal")).sort()[0];
  const before = oldestSegment();
  await sql("CREATE TABLE filler AS SELECT repeat('x', 1900) FROM generate_series(1, 20000)");
  expect(oldestSegment()).toBe(before);
  await tidyEmbeddedDatabase();
  expect(oldestSegment() > before).toBe(true);
});
