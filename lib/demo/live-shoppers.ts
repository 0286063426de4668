import { setTimeout as sleep } from "node:timers/promises";
import { createClient } from "@/lib/client";
import { logger } from "@/lib/server/logger";
import { HEALTHY, HELD } from "./catalogue";
import { visits } from "./visits";

const PAUSES_MS = new Map([
  [HEALTHY, 1_000],
  [HELD, 20_000],
]);

/** Keeps simulated shoppers arriving over HTTP, as a shop's would, until the signal fires. */
export async function sendLiveShoppers(url: string, apiKey: string, signal: AbortSignal): Promise<void> {
  const client = createClient({ url, apiKey, timeoutMs: 10_000 });
  const run = Date.now().toString(36);
  const shop = [...PAUSES_MS].map(async ([product, pauseMs]) => {
    const nextVisit = visits(product, run);
    while (await sleep(pauseMs, true, { signal }).catch(() => false)) {
      const { request, purchase } = nextVisit();
      try {
        const sale = purchase(await client.quote(request));
        if (sale) await client.reportOutcome(sale);
      } catch (error) {
        // Retiring the product or revoking the key is a fair thing to try in a demo.
        logger().debug({ error }, "A simulated shopper was turned away");
      }
    }
  });
  await Promise.all(shop);
}
