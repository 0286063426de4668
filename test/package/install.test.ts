import { execFile } from "node:child_process";
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { SAMPLE_POLICY, sampleCsv } from "@/lib/logs/sample-log";
import { spawnServer } from "@/scripts/spawn-process";
import { temporaryDirectory } from "../support/database";
import { callApi } from "../support/use-api";

const folder = temporaryDirectory();
afterAll(() => rmSync(folder, { recursive: true }));

// What the test runner and `npm run` add to the environment would not be in a user's shell.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(NODE_ENV|NODE_PATH|VITEST)/.test(name)),
);
env.PATH = env.PATH.split(":")
  .filter((entry) => !entry.includes("node_modules"))
  .join(":");
const runIn = async (cwd, command, ...args) =>
  (await promisify(execFile)(command, args, { cwd, env, maxBuffer: 2 ** 26 })).stdout;

/** The tarball is packed from the checkout's build. The git URL gives the last commit, which npm builds itself. */
const SOURCES = {
  async tarball() {
    expect(existsSync(".next/BUILD_ID"), "Run `npm run build` first").toBe(true);
    const [{ filename, files }] = JSON.parse(
      await runIn(".", "npm", "pack", "--json", "--ignore-scripts", "--pack-destination", folder),
    );
    expect(
      files.map(({ path }) => path).filter((path) => /^(\.floorline|\.env|\.next\/(cache|dev)|test|lib)/.test(path)),
    ).toEqual([]);
    return join(folder, filename);
  },
  git: async () => `git+${pathToFileURL(resolve("."))}#${(await runIn(".", "git", "rev-parse", "HEAD")).trim()}`,
};

describe.each(Object.keys(SOURCES))("installed from %s", (source) => {
  const project = join(folder, source);
  const command = join(project, "node_modules", ".bin", "floorline");
  const floorline = (...args) => runIn(project, command, ...args);
  const write = (name, text) => writeFileSync(join(project, name), text);

  beforeAll(async () => {
    mkdirSync(project);
    write("package.json", '{"type": "module"}');
    await runIn(project, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", await SOURCES[source]());
  });

  test("certify bounds a log", async () => {
    write("log.csv", sampleCsv(2_000));
    write("policy.json", JSON.stringify(SAMPLE_POLICY));
    const { rows, lowerBound, estimate } = JSON.parse(
      await floorline("certify", "log.csv", "--policy", "policy.json", "--json"),
    );
    expect(rows).toEqual({ used: 2_000, rejected: 0 });
    expect(lowerBound).toBeGreaterThan(0.8 * estimate);
  });

  test("simulate scores the learner", async () => {
    const small = ["--seeds", "1", "--rounds", "500", "--log-rows", "2000"];
    const [market] = JSON.parse(await floorline("simulate", ...small, "--json"));
    expect(market.regretPercent).toBeGreaterThan(0);
  });

  test("the client's types need nothing else", async () => {
    write(
      "shop.ts",
      `import { createClient } from "floorline/client";
      const client = createClient({ url: "", apiKey: "" });
      export const shown: string = (await client.price({ product: "", customerId: "", fallbackMinor: 1 })).priceMinor;`,
    );
    const compiling = runIn(
      project,
      resolve("node_modules/.bin/tsc"),
      "--noEmit",
      "--strict",
      "--module",
      "nodenext",
      "shop.ts",
    );
    await expect(compiling).rejects.toMatchObject({
      stdout: expect.stringMatching(/^shop\.ts.*'number' is not assignable.*\n$/),
    });
  });

  test("the demo serves its pages and the client, and its export verifies", async () => {
    const demo = await spawnServer({}, ["demo"], command, project);
    onTestFinished(async () => void (await demo.stop()));
    const page = await (await fetch(`${demo.url}/sign-in`)).text();
    const assets = [...page.matchAll(/(?:src|href)="(\/_next\/[^"]+)"/g)].map(([, path]) => fetch(demo.url + path));
    expect(new Set((await Promise.all(assets)).map(({ status }) => status))).toEqual(new Set([200]));

    const [, key] = /API key: (\S+)/.exec(demo.output());
    const get = async (path) => (await callApi(demo.url, key, "GET", `/api/v1/${path}`)).body;
    const { productKey } = (await get("launches")).launches.find(
      ({ state, terms }) => state === "running" && terms.baseline.kind === "constant",
    );
    write(
      "shop.js",
      `import { createClient } from "floorline/client";
      const client = createClient({ url: "${demo.url}", apiKey: "${key}", timeoutMs: 60_000 });
      console.log((await client.quote({ product: "${productKey}", customerId: "package-test" })).id);`,
    );
    expect(await runIn(project, process.execPath, "shop.js")).toMatch(/^q_\d+_\d+/);

    write("export.jsonl", await get(`audit/export?product=${productKey}`));
    write("key.txt", await get("audit/public-key"));
    expect(await demo.stop()).toBe(0);
    const { ok, tally } = JSON.parse(await floorline("verify", "export.jsonl", "--key", "key.txt", "--json"));
    expect([ok, tally.pricesReplayed > 0]).toEqual([true, true]);
  });
});
