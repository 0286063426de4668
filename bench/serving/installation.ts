import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openInstallation } from "@/lib/server/open-installation";
import { startPostgres } from "@/scripts/start-postgres";

/** The sizing that docs/operations.md recommends. Durability is left as it is: on. */
const POSTGRES_SETTINGS = ["shared_buffers=2GB", "max_wal_size=8GB"];

export type Environment = { DATABASE_URL: string; FLOORLINE_DATA: string; FLOORLINE_LOG_LEVEL: string };

export async function throwawayInstallation(database: "postgres" | "embedded") {
  const directory = mkdtempSync(join(tmpdir(), "floorline-bench-"));
  const postgres = database === "postgres" ? await startPostgres(POSTGRES_SETTINGS) : null;
  const env: Environment = {
    DATABASE_URL: postgres?.url ?? "",
    FLOORLINE_DATA: directory,
    FLOORLINE_LOG_LEVEL: "warn",
  };
  return {
    env,
    async remove() {
      await postgres?.stop();
      rmSync(directory, { recursive: true });
    },
  };
}

/** Opens the installation in this process for as long as `work` takes. */
export async function inside<Result>(env: Environment, work: () => Promise<Result>): Promise<Result> {
  Object.assign(process.env, env);
  const close = await openInstallation();
  return work().finally(close);
}
