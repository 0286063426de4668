import { expect, test } from "vitest";
import { db, pool } from "@/lib/server/db/client";
import { migrate } from "@/lib/server/db/migrate";
import { checkSecretMatchesDatabase } from "@/lib/server/secrets";
import { useInstallation } from "../support/use-installation";

useInstallation();

test("a database from a newer version is refused", async () => {
  await pool().query(
    "INSERT INTO _prisma_migrations (id, checksum, migration_name) VALUES ('x', '', '99990101000000_next')",
  );
  await expect(migrate(pool())).rejects.toThrow("newer Floorline");
});

test("a database that was set up with another secret is refused", async () => {
  await checkSecretMatchesDatabase();
  await db().setting.update({ where: { name: "secret-fingerprint" }, data: { value: "other" } });
  await expect(checkSecretMatchesDatabase()).rejects.toThrow("another secret");
});
