import { test } from "@playwright/test";
import { openInstallation } from "@/lib/server/open-installation";
import { spawnServer } from "@/scripts/spawn-process";
import { createInstallation } from "@/test/support/database";

/**
 * Gives a spec its own server on the production build (or on compiled-as-needed pages, with E2E_DEV=1).
 * `seed` may call any server function; it runs before the server starts.
 */
export function useServer<Seeded>(seed?: () => Promise<Seeded>, extraEnv: Record<string, string> = {}) {
  const site = { url: "", output: () => "", seeded: undefined as Seeded };
  let installation, server;
  test.beforeAll(async () => {
    installation = await createInstallation();
    const env = { ...installation.env, ...extraEnv };
    if (seed) {
      Object.assign(process.env, env);
      const close = await openInstallation();
      site.seeded = await seed().finally(close);
    }
    server = await spawnServer(env, process.env.E2E_DEV ? ["start", "--dev"] : ["start"]);
    Object.assign(site, { url: server.url, output: server.output });
  });
  test.afterAll(async () => {
    await server?.stop();
    await installation?.remove();
  });
  return site;
}
