import { expect, onTestFinished } from "vitest";
import { createStaff, launchSimulated } from "@/lib/demo/launch-product";
import { LOAD_CHOICES, loadProduct } from "@/lib/demo/load-product";
import { openInstallation } from "@/lib/server/open-installation";
import { freePort } from "@/scripts/free-port";
import { spawnServer } from "@/scripts/spawn-process";
import { verifyInstallation } from "../../support/audit";
import { createInstallation } from "../../support/database";
import { checkTrail } from "./check-trail";
import { startCheckoutLoad } from "./checkout-load";

const PRODUCT = loadProduct("plan", { offersPerDay: 50_000_000, windowMs: 1_000 });

/** An installation with one live product, whose servers a test can start, break and start again. */
export async function scenario({ onServer = true, serverUrl = undefined } = {}) {
  const installation = await createInstallation(onServer, serverUrl);
  const { env } = installation;
  const started = [];
  onTestFinished(async () => {
    for (const server of started) await server.stop("SIGKILL");
    await installation.remove();
  });

  async function inside(work) {
    Object.assign(process.env, env);
    const close = await openInstallation();
    return work().finally(close);
  }
  const { key, staff, streamId } = await inside(async () => {
    const { key, staff } = await createStaff();
    const launch = await launchSimulated(staff, PRODUCT, LOAD_CHOICES);
    return { key, staff, streamId: launch.deployment.streamId };
  });

  return {
    env,
    key,
    staff,
    inside,
    async instance(extraEnv = {}) {
      const PORT = String(await freePort());
      const start = async () => started[started.push(await spawnServer({ ...env, ...extraEnv, PORT })) - 1];
      const instance = {
        server: await start(),
        url: `http://127.0.0.1:${PORT}`,
        restart: async () => void (instance.server = await start()),
      };
      return instance;
    },
    load: (instances, seed) =>
      startCheckoutLoad(
        instances.map(({ url }) => url),
        key,
        PRODUCT,
        seed,
      ),
    /** Ends the load, drains the servers, and checks what they left. */
    async check(load) {
      const acknowledged = await load.finish();
      for (const server of started) await server.stop();
      await inside(async () => {
        await checkTrail(streamId, acknowledged);
        expect(await verifyInstallation()).toMatchObject({ ok: true });
      });
      return acknowledged;
    },
  };
}
