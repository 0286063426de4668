import { setTimeout as sleep } from "node:timers/promises";
import { spawnServer } from "@/scripts/spawn-process";
import type { Environment } from "./installation";
import { measure } from "./load";
import { BUSY_PRODUCT } from "./measure-floorline";

const TURNS = 10;
const TURN_SECONDS = 3;
const DRAIN_MS = 500;

/** Quotes a second on each installation. They take short turns, the others paused, so that a drifting host favours none. */
export async function measureInTurns(sites: Record<string, { env: Environment; key: string }>) {
  const running = [];
  for (const [name, { env, key }] of Object.entries(sites)) {
    running.push({ name, key, server: await spawnServer(env), rates: { single: 0, batch: 0 } });
  }
  for (const [kind, path, size] of [
    ["single", "quotes", 1],
    ["batch", "quotes/batch", 100],
  ] as const) {
    // Turn 0 warms up.
    for (let turn = 0; turn <= TURNS; turn++) {
      for (const { key, server, rates } of running) {
        for (const other of running) process.kill(other.server.pid, other.server === server ? "SIGCONT" : "SIGSTOP");
        const url = `${server.url}/api/v1/${path}`;
        const { perSecond } = await measure({ url, key, product: BUSY_PRODUCT.key, size, seconds: TURN_SECONDS });
        if (turn > 0) rates[kind] += Math.round(perSecond / TURNS);
        await sleep(DRAIN_MS);
      }
    }
  }
  for (const { server } of running) await server.stop("SIGKILL");
  return Object.fromEntries(running.map(({ name, rates }) => [name, rates]));
}
