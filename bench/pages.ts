// Times every page of the production build against the installation in DATABASE_URL and FLOORLINE_DATA.
// Pages about one product are timed for the product with the most events. It adds an admin, so use a throwaway copy.
import { randomUUID } from "node:crypto";
import { readdirSync } from "node:fs";
import { parseArgs } from "node:util";
import { encode } from "next-auth/jwt";
import { quoteId } from "@/lib/ledger/quote-id";
import { SYSTEM } from "@/lib/server/accounts/actor";
import { createUser } from "@/lib/server/accounts/create-user";
import { sessionCookie, startSession } from "@/lib/server/accounts/sessions";
import { db, sql } from "@/lib/server/db/client";
import { watchDeployments } from "@/lib/server/monitoring/watch-deployments";
import { openInstallation } from "@/lib/server/open-installation";
import { secretFor } from "@/lib/server/secrets";
import { spawnServer } from "@/scripts/spawn-process";

const TARGET_MS = 300;
const WARM_UPS = 3;
const { values } = parseArgs({
  options: { requests: { type: "string", default: "20" }, only: { type: "string", default: "" } },
});

async function listPaths(): Promise<{ paths: string[]; skipped: string[] }> {
  const [busiest] = await sql<{ streamId: number; productId: string; key: string }>(
    `SELECT "streamId", "productId", key FROM "Deployment" JOIN streams ON streams.id = "streamId"
     JOIN "Product" ON "Product".id = "productId" ORDER BY size DESC LIMIT 1`,
  );
  if (!busiest) throw new Error("Point DATABASE_URL and FLOORLINE_DATA at an installation that has a deployment");
  const { streamId, productId, key } = busiest;
  const newest = { where: { productId }, orderBy: { id: "desc" }, select: { id: true } } as const;
  const quote = await db().quote.findFirst({ where: { streamId }, orderBy: { seq: "desc" } });
  const lastQuote = quoteId(streamId, Number(quote?.seq));
  const ids: Record<string, string | undefined> = {
    products: key,
    deployments: key,
    policies: "1",
    quotes: lastQuote,
    logs: (await db().log.findFirst(newest))?.id,
    certificates: (await db().certificate.findFirst(newest))?.id,
    launches: (await db().launch.findFirst(newest))?.id,
  };
  const routes = readdirSync("app/(dashboard)", { recursive: true, encoding: "utf8" })
    .filter((file) => /^(?!.*(^|\/)_).*page\.tsx$/.test(file))
    .map((file) => `/${file}`.replace(/\/\([^)]*\)|\/page\.tsx$/g, "") || "/")
    .map((route) =>
      route.replace(/(\w+)\/\[\w+\]/g, (whole, parent) => (ids[parent] ? `${parent}/${ids[parent]}` : whole)),
    );
  const filtered = [
    `/deployments/${key}?from=2020-01-01&timeZone=Asia/Kolkata`,
    ...["quotes", "randomized", "forced", "evidence"].map((view) => `/audit/${view}?product=${key}`),
    `/audit/quotes?product=${key}&reason=holdout`,
    `/audit/compare?first=${lastQuote}&second=${lastQuote}`,
    "/alerts?status=resolved",
  ];
  const paths = [...routes, ...filtered].filter((path) => path.includes(values.only)).sort();
  return { paths: paths.filter((path) => !path.includes("[")), skipped: paths.filter((path) => path.includes("[")) };
}

async function prepare() {
  await watchDeployments();
  const admin = await createUser(SYSTEM, { name: "Admin", email: `${randomUUID()}@example.com`, roles: ["admin"] });
  const token = await encode({ token: { sub: await startSession(admin.id) }, secret: secretFor("session") });
  const [{ events }] = await sql<{ events: number }>("SELECT sum(size)::float8 AS events FROM streams");
  console.log(`${events.toLocaleString("en")} events and ${await db().product.count()} products`);
  return { cookie: `${sessionCookie().name}=${token}`, ...(await listPaths()) };
}

/** To the last byte. A page streams, so one that fails part way still answers 200, with an error's digest in it. */
async function timePage(url: string, cookie: string) {
  const timesMs: number[] = [];
  let [html, status] = ["", 0];
  for (let request = 0; request < WARM_UPS + Number(values.requests); request++) {
    const startMs = performance.now();
    const response = await fetch(url, { headers: { cookie } });
    [html, status] = [await response.text(), response.status];
    timesMs.push(performance.now() - startMs);
  }
  const sorted = timesMs.slice(WARM_UPS).sort((one, other) => one - other);
  const at = (share: number) => Math.round(sorted[Math.ceil(share * sorted.length) - 1]);
  const digest = /:E\{\\"digest\\":\\"([^\\]*)/.exec(html)?.[1];
  const result = status !== 200 ? `HTTP ${status}` : (digest?.slice(0, 50) ?? (at(0.95) > TARGET_MS ? "slow" : "ok"));
  return { "first ms": Math.round(timesMs[0]), "p50 ms": at(0.5), "p95 ms": at(0.95), kB: html.length >> 10, result };
}

const close = await openInstallation();
const { cookie, paths, skipped } = await prepare().finally(close);
const server = await spawnServer({});
const results: Record<string, Awaited<ReturnType<typeof timePage>>> = {};
for (const path of paths) results[path.replace(/[0-9a-f-]{36}/, "ID")] = await timePage(server.url + path, cookie);
await server.stop();

console.table(results);
if (skipped.length > 0)
  console.log(`Not timed, because the installation has nothing to show there: ${skipped.join(", ")}`);
if (Object.values(results).some((page) => page["p95 ms"] > TARGET_MS || /^(HTTP|\d)/.test(page.result)))
  process.exitCode = 1;
