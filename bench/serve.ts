import { execFileSync } from "node:child_process";
import { spawnProcess } from "@/scripts/spawn-process";
import { inside, throwawayInstallation, type Environment } from "./serving/installation";
import { CONNECTIONS, warmAndMeasure } from "./serving/load";
import { launchBusyProduct, measureFloorline } from "./serving/measure-floorline";

const NEXT = "node_modules/next/dist/bin/next";
const NEXT_PEER = "bench/peers/next-prisma";
process.env.NEXT_TELEMETRY_DISABLED = "1";

async function onFresh<Result>(database: "postgres" | "embedded", work: (env: Environment) => Promise<Result>) {
  const { env, remove } = await throwawayInstallation(database);
  return work(env).finally(remove);
}

async function measurePeer(args: string[], env: Record<string, string>) {
  const peer = await spawnProcess(args, env, "Ready");
  return warmAndMeasure({ url: `${peer.url}/quotes`, key: "unchecked", product: "busy", size: 1 }).finally(peer.stop);
}

async function floorline(env: Environment) {
  return measureFloorline(env, (await inside(env, launchBusyProduct)).key);
}

execFileSync(process.execPath, [NEXT, "build", NEXT_PEER, "--webpack"]);
const bareHttp = await measurePeer(["bench/peers/bare-http.js"], {});
const nextPrisma = await onFresh("postgres", async (env) => {
  await inside(env, async () => {});
  return measurePeer([NEXT, "start", NEXT_PEER, "--hostname", "127.0.0.1"], env);
});
const { single, batch, loneMs } = await onFresh("postgres", floorline);
const embedded = await onFresh("embedded", floorline);

const row = ({ perSecond, p99Ms }: typeof single) => ({
  "quotes/s": perSecond,
  "p99 ms": p99Ms,
  "× Next and Prisma": Number((perSecond / nextPrisma.perSecond).toFixed(1)),
  "% of bare": Math.round((100 * perSecond) / bareHttp.perSecond),
});
console.log(
  `${CONNECTIONS} connections. A lone request takes ${loneMs} ms on Postgres and ${embedded.loneMs} ms embedded.`,
);
console.table({
  "bare node:http": row(bareHttp),
  "Next and Prisma, one insert": row(nextPrisma),
  "Floorline, single": row(single),
  "Floorline, batches of 100": row(batch),
  "Floorline embedded, single": row(embedded.single),
  "Floorline embedded, batches of 100": row(embedded.batch),
});
console.log(
  JSON.stringify({
    bareHttp: bareHttp.perSecond,
    nextPrisma: nextPrisma.perSecond,
    single: single.perSecond,
    batch: batch.perSecond,
    p99Ms: single.p99Ms,
  }),
);
