import { randomUUID } from "node:crypto";
import { createReadStream, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { request } from "undici";
import type { Permission } from "@/lib/policy/roles";
import { SYSTEM } from "@/lib/server/accounts/actor";
import { createApiKey } from "@/lib/server/accounts/create-api-key";
import { spawnServer } from "@/scripts/spawn-process";
import { inside, throwawayInstallation } from "../serving/installation";
import { BUSY_PRODUCT, launchBusyProduct } from "../serving/measure-floorline";
import { BENCH_POLICY } from "./write-log";

const QUOTE_GAP_MS = 10;
const POLL_MS = 100;
const features = { x1: 0.1, x2: -0.4, x3: 0.7, x4: 0 };

/** From the first byte sent to the certificate, on a fresh server that is asked for quotes all the while. */
export async function measureUpload(path: string, database: "postgres" | "embedded") {
  const { env, remove } = await throwawayInstallation(database);
  const { key } = await inside(env, async () => {
    const ownerId = (await launchBusyProduct()).staff.manager.id;
    const scopes: Permission[] = ["view", "products.write", "certificates.issue", "quotes.serve"];
    return createApiKey(SYSTEM, { name: "Benchmark", scopes, ownerId });
  });
  const server = await spawnServer(env);

  async function call(route: string, body?: object) {
    const headers = { authorization: `Bearer ${key}` };
    const sent = body && ("pipe" in body ? (body as ReturnType<typeof createReadStream>) : JSON.stringify(body));
    const response = await request(`${server.url}/api/v1${route}`, {
      method: body ? "POST" : "GET",
      headers,
      body: sent,
    });
    const text = await response.body.text();
    if (response.statusCode >= 300) throw new Error(`${route}: ${text}`);
    return JSON.parse(text);
  }
  async function waitFor(route: string, waiting: string, wanted: string) {
    let state = await call(route);
    for (; state.status === waiting; state = await call(route)) await sleep(POLL_MS);
    if (state.status !== wanted) throw new Error(JSON.stringify(state));
  }
  /** The time that each quote took, one after another until `work` ends. Any failed quote fails the run. */
  async function quotesDuring(work: Promise<unknown>): Promise<number[]> {
    let isOver = false;
    const waits: number[] = [];
    const quoteOn = async () => {
      for (; !isOver; await sleep(QUOTE_GAP_MS)) {
        const startMs = performance.now();
        await call("/quotes", {
          requestId: randomUUID(),
          product: BUSY_PRODUCT.key,
          customerId: randomUUID(),
          features,
        });
        waits.push(performance.now() - startMs);
      }
    };
    await Promise.all([quoteOn(), work.finally(() => (isOver = true))]);
    return waits.sort((left, right) => left - right);
  }

  try {
    await call("/products", { key: "imported", name: "Imported", policy: BENCH_POLICY });
    const idle = await quotesDuring(sleep(2_000));
    const [startMs, cpuBefore] = [performance.now(), cpuSecondsOf(server.pid)];
    let importSeconds = 0;
    const busy = await quotesDuring(
      (async () => {
        const log = await call("/products/imported/logs", createReadStream(path, { highWaterMark: 1 << 20 }));
        await waitFor(`/logs/${log.id}`, "importing", "ready");
        importSeconds = (performance.now() - startMs) / 1_000;
        await waitFor(`/certificates/${(await call("/certificates", { logId: log.id })).id}`, "pending", "issued");
      })(),
    );
    const p99 = (waits: number[]) => waits[Math.floor(0.99 * waits.length)];
    return {
      seconds: (performance.now() - startMs) / 1_000,
      cpuSeconds: cpuSecondsOf(server.pid) - cpuBefore,
      peakMb: Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, "utf8"))?.[1]) * 1.024e-3,
      importSeconds,
      quotes: busy.length,
      idleP99Ms: p99(idle),
      p99Ms: p99(busy),
      slowestMs: busy[busy.length - 1],
    };
  } finally {
    await server.stop();
    await remove();
  }
}

/** Linux only, as is the peak memory. The embedded database is another process, so neither includes it. */
function cpuSecondsOf(pid: number): number {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ").slice(11);
  return (Number(user) + Number(system)) / 100;
}
