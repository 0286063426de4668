import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { promisify } from "node:util";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { SYSTEM } from "@/lib/server/accounts/actor";
import { exampleRequest } from "@/lib/server/integration/example-request";
import { readIntegration } from "@/lib/server/integration/queries";
import { snippetsFor } from "@/lib/server/integration/snippets";
import { lookUpQuote } from "@/lib/server/serving/serve";
import { freePort } from "@/scripts/free-port";
import { makeKey } from "../support/accounts";
import { bareDeployment } from "../support/bare-deployment";
import { serveLocally } from "../support/local-server";
import { useApi } from "../support/use-api";
import { useInstallation } from "../support/use-installation";

useInstallation();
const api = useApi();
let env;
beforeAll(async () => {
  env = { ...process.env, NO_COLOR: "1", FLOORLINE_API_KEY: (await makeKey(["quotes.serve"])).key };
});
const run = async (command, args, extra = {}) =>
  (await promisify(execFile)(command, args, { env: { ...env, ...extra } })).stdout;

const AWKWARD = `it's "$HOME" \`echo x\` \\ é!`;
const fitted = [
  { name: AWKWARD, type: "category", levels: [AWKWARD.toLowerCase()], blanks: false },
  { name: "size", type: "number", low: 10, high: 90, blanks: false },
  { name: "member", type: "boolean", blanks: false },
];
const features = fitted.map(({ name, type }) => ({ name, type, class: "product", justification: "" }));

describe.each([
  { kind: "table", feature: "tier", prices: [{ level: "gold", priceMinor: 3000 }] },
  { kind: "column", highestMinor: 3000 },
])("with awkward names and a baseline of kind $kind", (baseline) => {
  async function snippets(language, url = api.url) {
    const { key } = await bareDeployment({ baseline, features, encoder: { version: 1, features: fitted } });
    const { pricing } = await readIntegration(key);
    const expectUnderstood = async () => expect((await readIntegration(key)).hints).toEqual([]);
    return { codes: snippetsFor(language, url, exampleRequest(pricing)).map(({ code }) => code), expectUnderstood };
  }

  test("the curl commands quote, validate, buy and refund", async () => {
    const { codes, expectUnderstood } = await snippets("curl");
    const [ask, ...rest] = codes;
    const quote = JSON.parse(await run("sh", ["-c", ask]));
    const answer = { QUOTE_ID: quote.id, PRICE_MINOR: quote.priceMinor };
    await expect(run("sh", ["-c", rest[1]], answer)).rejects.toMatchObject({
      stderr: expect.stringMatching(/ORDER_ID/),
    });
    const answers = [];
    for (const code of rest) {
      answers.push(JSON.parse(await run("sh", ["-c", code], { ...answer, ORDER_ID: "order", REFUND_ID: "refund" })));
    }
    expect(answers).toMatchObject([{ valid: true }, { status: "recorded" }, { status: "recorded" }]);
    await expectUnderstood();
  });

  test.each([
    ["node", process.execPath, ["--input-type=module", "-e"], 'await pay("order", () => console.log("charged"));'],
    ["python", "python3", ["-c"], 'pay("order", lambda order, price: print("charged"))'],
  ])("the %s program prices, reports a sale only when paid, and falls back", async (language, command, flags, pay) => {
    const { codes, expectUnderstood } = await snippets(language);
    const [quoteId] = /q_\d+_\d+/.exec(await run(command, [...flags, codes.join("\n")]));
    expect((await lookUpQuote(SYSTEM, quoteId)).outcome).toBeNull();
    await run(command, [...flags, [...codes, pay].join("\n")]);
    expect((await lookUpQuote(SYSTEM, quoteId)).outcome).toBe("bought");
    expect(await run(command, [...flags, [...codes, pay.replace("order", "second")].join("\n")])).toContain("charged");
    await expectUnderstood();

    const down = await snippets(language, await serveLocally((_, response) => response.destroy()));
    expect(await run(command, [...flags, [...down.codes, pay].join("\n")])).toMatch(/^3000 /);
  });

  test("the example shop opens and shows a quote", async () => {
    const { codes, expectUnderstood } = await snippets("shop");
    const SHOP_PORT = await freePort();
    const shop = spawn("sh", ["-c", codes[0]], { env: { ...env, SHOP_PORT }, detached: true });
    onTestFinished(() => void process.kill(-shop.pid));
    await once(shop.stdout, "data");
    expect(await (await fetch(`http://127.0.0.1:${SHOP_PORT}`)).text()).toMatch(/Quote q_\d+_\d+/);
    await expectUnderstood();
  });
});
