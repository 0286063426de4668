import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { createClient } from "@/lib/client";
import { loadProduct } from "@/lib/demo/load-product";
import { simulatedShopper } from "@/lib/demo/simulated-product";
import { seededRandom } from "@/lib/numeric/random";
import { readAuditHealth } from "@/lib/server/audit/health";
import { sql } from "@/lib/server/db/client";
import { spawnServer } from "@/scripts/spawn-process";
import { inside, type Environment } from "./installation";

const QUOTES_PER_SECOND = 5_000;
const SENDERS = 4;
const BATCH = 250;

export const SOAK_PRODUCT = loadProduct("soak", { offersPerDay: QUOTES_PER_SECOND * 86_400, windowMs: 10_000 });

/** Steady quotes and purchases over HTTP with every routine running, and a line of the server's state each minute. */
export async function soak(env: Environment, apiKey: string, minutes: number): Promise<void> {
  const server = await spawnServer(env);
  const client = createClient({ url: server.url, apiKey, timeoutMs: 60_000, reportTimeoutMs: 60_000 });
  const startMs = Date.now();
  let sent = 0;

  async function send(sender: number) {
    const random = seededRandom(`${startMs} ${sender}`);
    while (Date.now() - startMs < minutes * 60_000) {
      await sleep(Math.max(0, startMs + (1_000 * (sent += BATCH)) / QUOTES_PER_SECOND - Date.now()));
      const shoppers = Array.from({ length: BATCH }, () => simulatedShopper(SOAK_PRODUCT, random));
      const prices = await client.prices(
        shoppers.map(({ features }) => ({
          product: SOAK_PRODUCT.key,
          customerId: crypto.randomUUID(),
          features,
          fallbackMinor: 0,
        })),
      );
      const sales = prices.flatMap(({ quote }, at) => {
        if (!quote) throw new Error("A quote was not served");
        return shoppers[at].buysAt(quote.price)
          ? { quoteId: quote.id, bought: true, orderId: crypto.randomUUID() }
          : [];
      });
      await client.reportOutcomes(sales);
    }
  }

  async function watch() {
    for (let minute = 1; minute <= minutes; minute++) {
      await sleep(Math.max(0, startMs + minute * 60_000 - Date.now()));
      const memoryMb = Math.round(Number(execFileSync("ps", ["-o", "rss=", "-p", String(server.pid)])) / 1_024);
      const [{ behindMs, status }] = await sql<{ behindMs: number; status: string }>(
        `SELECT counters::json ->> 'status' AS status, greatest(0, $2 - (SELECT closes_at_ms FROM quotes WHERE stream_id = streams.id
           AND seq > (counters::json ->> 'settledThrough')::bigint ORDER BY seq LIMIT 1)) AS "behindMs"
         FROM streams JOIN "Deployment" ON "streamId" = streams.id JOIN "Product" ON "Product".id = "productId" WHERE key = $1`,
        [SOAK_PRODUCT.key, Date.now()],
      );
      const { unsignedForMs } = await readAuditHealth();
      console.log(
        `minute ${minute}: ${sent} quotes, ${status}, ${memoryMb} MB, settling ${behindMs} ms behind, oldest unsigned ${unsignedForMs} ms`,
      );
    }
  }

  const senders = Array.from({ length: SENDERS }, (_, sender) => send(sender));
  await inside(env, () => Promise.all([watch(), ...senders]));
  await server.stop();
}
