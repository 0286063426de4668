// Fills an installation with 200 products and 10M events through the real path, soaking the server as it goes.
// Then it times serving, the audit trail and the pages at that size. It takes about 40 minutes and 15 GB of disk.
import { execFileSync } from "node:child_process";
import { parseArgs } from "node:util";
import { DAY_MS } from "@/lib/durations";
import { launchSimulated, type Staff } from "@/lib/demo/launch-product";
import { LOAD_CHOICES, loadProduct } from "@/lib/demo/load-product";
import { catchUp, hourlyTraffic } from "@/lib/demo/replay-traffic";
import { atTime } from "@/lib/server/clock";
import { db, sql } from "@/lib/server/db/client";
import { inside, throwawayInstallation } from "./serving/installation";
import { launchBusyProduct } from "./serving/measure-floorline";
import { measureInTurns } from "./serving/measure-in-turns";
import { soak, SOAK_PRODUCT } from "./serving/soak";

const { values } = parseArgs({
  options: {
    products: { type: "string", default: "200" },
    minutes: { type: "string", default: "20" },
    keep: { type: "boolean", default: false },
  },
});
const HISTORY_DAYS = 10;

async function addQuietProducts(staff: Staff, count: number): Promise<void> {
  const startMs = Date.now() - HISTORY_DAYS * DAY_MS;
  const traffic: (() => Promise<void>)[] = [];
  for (let number = 1; number <= count; number++) {
    const product = loadProduct(`quiet-${number}`, { offersPerDay: 500, windowMs: 3_600_000 });
    await atTime(startMs, () => launchSimulated(staff, product, { ...LOAD_CHOICES, liftPeriodMs: DAY_MS }));
    traffic.push(hourlyTraffic(product));
  }
  for (let day = 0; day < HISTORY_DAYS; day++) {
    await atTime(startMs + day * DAY_MS, async () => {
      await catchUp();
      for (const serveHour of traffic) await serveHour();
    });
  }
}

const { env, remove } = await throwawayInstallation("postgres");
const { staff, key } = await inside(env, launchBusyProduct);
await inside(env, async () => {
  await addQuietProducts(staff, Number(values.products) - 2);
  await launchSimulated(staff, SOAK_PRODUCT, { ...LOAD_CHOICES, liftPeriodMs: 60_000 });
});
const storedBytes = async () =>
  (await sql<{ bytes: number }>("SELECT pg_database_size(current_database()) AS bytes"))[0].bytes;
const before = await inside(env, async () => ({ bytes: await storedBytes(), quotes: await db().quote.count() }));
await soak(env, key, Number(values.minutes));
await inside(env, async () => {
  const bytes = ((await storedBytes()) - before.bytes) / ((await db().quote.count()) - before.quotes);
  console.log(`${await db().event.count()} events stored, at ${Math.round(bytes)} bytes for each settled quote`);
});

if (values.keep) {
  console.log(
    `Left running, with the key ${key}:\nDATABASE_URL=${env.DATABASE_URL} FLOORLINE_DATA=${env.FLOORLINE_DATA}`,
  );
} else {
  const fresh = await throwawayInstallation("postgres");
  const empty = { env: fresh.env, key: (await inside(fresh.env, launchBusyProduct)).key };
  console.table(await measureInTurns({ empty, full: { env, key } }).finally(fresh.remove));
  // Last, because the evidence page leaves a report on every quote running for minutes.
  for (const name of ["audit", "pages"])
    execFileSync("npm", ["run", "-s", `bench:${name}`], { env: { ...process.env, ...env }, stdio: "inherit" });
  await remove();
}
