import { createStaff, launchSimulated } from "@/lib/demo/launch-product";
import { LOAD_CHOICES, loadProduct } from "@/lib/demo/load-product";
import { sql } from "@/lib/server/db/client";
import { spawnServer } from "@/scripts/spawn-process";
import { inside, type Environment } from "./installation";
import { measure, warmAndMeasure } from "./load";

/** No window closes during a run, so settling is left to the soak. Signing and rollups do run. */
export const BUSY_PRODUCT = loadProduct("busy", { offersPerDay: 1_000_000_000, windowMs: 3_600_000 });

/** Returns an API key. */
export async function launchBusyProduct(product = BUSY_PRODUCT) {
  const { staff, key } = await createStaff();
  await launchSimulated(staff, product, LOAD_CHOICES);
  return { staff, key };
}

export async function measureFloorline(env: Environment, key: string) {
  const startMs = Date.now();
  const server = await spawnServer(env);
  const load = { url: `${server.url}/api/v1/quotes`, key, product: BUSY_PRODUCT.key, size: 1 };
  const single = await warmAndMeasure(load);
  const lone = await measure({ ...load, connections: 1, seconds: 3 });
  const batch = await warmAndMeasure({ ...load, url: `${load.url}/batch`, size: 100 });
  await server.stop();

  const [{ share }] = await inside(env, () =>
    sql<{ share: number }>(
      `SELECT avg((reason IN ('learned', 'random'))::integer)::float8 AS share FROM quotes
       WHERE stream_id = 1 AND seq >= quote_seq_at(1, $1)`,
      [startMs],
    ),
  );
  if (share < 0.9) throw new Error(`The learner priced only ${share} of the quotes, so the run does not count`);
  return { single, batch, loneMs: Math.round(100_000 / lone.perSecond) / 100 };
}
