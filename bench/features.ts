// Times each feature through the API and the command, on a small and a large input, and then every page.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createClient } from "@/lib/client";
import { createStaff } from "@/lib/demo/launch-product";
import { simulatedLog, simulatedPolicy, simulatedShopper, type SimulatedProduct } from "@/lib/demo/simulated-product";
import { seededRandom } from "@/lib/numeric/random";
import { KEY_SCOPES } from "@/lib/policy/roles";
import { createApiKey } from "@/lib/server/accounts/create-api-key";
import { readLaunch } from "@/lib/server/launches/queries";
import { approveLaunch } from "@/lib/server/launches/review-launch";
import { marketSchema } from "@/lib/simulate/market";
import { spawnServer } from "@/scripts/spawn-process";
import { inside, throwawayInstallation } from "./serving/installation";

const SIZES = { small: { rows: 5_000, quotes: 1_000 }, large: { rows: 500_000, quotes: 100_000 } };
const slopes = [90, -70, 55, 40, -30, 25, 15, -10, 8, 5, 0, 0];
const market = marketSchema.parse({
  ...{ name: "bench", floor: 500, ceiling: 1_100, step: 10, shoppers: 0.5 },
  baseline: { intercept: 749 },
  valuation: { intercept: 900, slopes },
  noise: [{ weight: 1, shape: "logistic", centre: 0, width: 110 }],
});
const features = slopes.map((_, at) => ({ name: `feature_${at}`, class: "market" as const, low: 0, high: 1_000 }));

const { env, remove } = await throwawayInstallation("postgres");
const { staff, key } = await inside(env, async () => {
  const { staff } = await createStaff();
  return { staff, ...(await createApiKey(staff.admin, { name: "Benchmark", scopes: KEY_SCOPES })) };
});
const server = await spawnServer(env);
const times: Record<string, Record<string, number>> = {};

async function request(path: string, body?: string): Promise<string> {
  const options = { method: body === undefined ? "GET" : "POST", body, headers: { authorization: `Bearer ${key}` } };
  const response = await fetch(`${server.url}/api/v1/${path}`, options);
  if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
  return response.text();
}
const post = async (path: string, body: object) => JSON.parse(await request(path, JSON.stringify(body)));

async function finished({ id, jobId }: { id: string; jobId: string }): Promise<string> {
  for (; ; await sleep(50)) {
    const { status, error } = JSON.parse(await request(`jobs/${jobId}`));
    if (status === "failed") throw new Error(error);
    if (status === "done") return id;
  }
}

function save(name: string, text: string): string {
  writeFileSync(join(env.FLOORLINE_DATA, name), text);
  return join(env.FLOORLINE_DATA, name);
}

async function sell(product: SimulatedProduct, count: number): Promise<void> {
  const client = createClient({ url: server.url, apiKey: key, timeoutMs: 30_000 });
  const random = seededRandom(product.key);
  for (let done = 0; done < count; done += 1_000) {
    const shoppers = Array.from({ length: 1_000 }, () => simulatedShopper(product, random));
    const prices = await client.prices(
      shoppers.map(({ features }, at) => ({
        product: product.key,
        customerId: `c${done + at}`,
        features,
        fallbackMinor: 0,
      })),
    );
    await client.reportOutcomes(
      prices.flatMap(({ quote }, at) =>
        quote && shoppers[at].buysAt(quote.price) ? { quoteId: quote.id, bought: true } : [],
      ),
    );
  }
}

for (const [size, { rows, quotes }] of Object.entries(SIZES)) {
  async function time<Result>(name: string, work: () => Result): Promise<Awaited<Result>> {
    const startMs = performance.now();
    const result = await work();
    (times[name] ??= {})[`${size} ms`] = Math.round(performance.now() - startMs);
    return result;
  }
  const command = (...args: string[]) =>
    time(`CLI: ${args[0]}`, () =>
      execFileSync(process.execPath, ["dist/cli.js", ...args], { env: { ...process.env, ...env } }),
    );
  const product = { key: size, name: size, market, features, offersPerDay: 1_000_000, windowMs: 3_600_000 };
  const [policy, log] = [simulatedPolicy(product), simulatedLog(product, rows)];

  await post("products", { key: size, name: size, policy, offersPerDay: product.offersPerDay, simulated: true });
  const logId = await time("API: import a log", async () =>
    finished(JSON.parse(await request(`products/${size}/logs`, log))),
  );
  const certificateId = await time("API: certify", async () => finished(await post("certificates", { logId })));
  const { id } = await time("API: request a launch", () => post("launches", { certificateId, ramp: [1] }));
  await time("API: revise it", () => post(`launches/${id}/revisions`, { beta: 0.08 }));
  await inside(env, async () =>
    approveLaunch(staff.approver, { launchId: id, revisionHash: (await readLaunch(id)).revision.hash }),
  );
  await time("API: start it", () => post(`launches/${id}/start`, {}));
  await time("API: quotes and their sales", () => sell(product, quotes));
  await time("API: export quotes as CSV", () => request(`audit/quotes.csv?product=${size}`));
  const trail = await time("API: export the trail", () => request(`audit/export?product=${size}`));

  await command("certify", save("log.csv", log), "--policy", save("policy.json", JSON.stringify(policy)));
  await command(
    "simulate",
    "--markets",
    save("markets.json", JSON.stringify([market])),
    "--seeds",
    "1",
    "--rounds",
    `${quotes}`,
  );
  await command("verify", save("export.jsonl", trail), "--key", save("key.txt", await request("audit/public-key")));
  await command("backup", join(env.FLOORLINE_DATA, `${size}.backup`));
}
await server.stop();

console.log(JSON.stringify(SIZES));
console.table(times);
try {
  execFileSync("npm", ["run", "-s", "bench:pages"], { env: { ...process.env, ...env }, stdio: "inherit" });
} finally {
  await remove();
}
