import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "@playwright/test";
import { makeKey, makeUser } from "@/test/support/accounts";
import { bareDeployment } from "@/test/support/bare-deployment";
import { productWithLog } from "@/test/support/products";
import { callApi } from "@/test/support/use-api";
import { expectAccessible, screenshot, signIn } from "./support/browser";
import { useServer } from "./support/installation";

const site = useServer(async () => ({
  admin: await makeUser(),
  key: (await makeKey(["quotes.serve"])).key,
  running: (await bareDeployment()).key,
  unlaunched: (await productWithLog({ rows: 100 })).product.key,
}));

test("an engineer runs the snippet, and sees the quote and each mistake", async ({ page }) => {
  const { admin, key, running, unlaunched } = site.seeded;
  await signIn(page, site.url, admin, `/products/${unlaunched}/integrate?language=node`);
  await expect(page.getByText("No launch has started yet")).toBeVisible();
  await expect(page.getByText("Waiting for the first quote")).toBeVisible();
  await screenshot(page, "integrate-empty");

  await page.goto(`${site.url}/products/${running}/integrate`);
  const snippet = await page.getByRole("group", { name: "1. Get a price" }).innerText();
  const { stdout } = await promisify(execFile)("sh", ["-c", snippet], {
    env: { ...process.env, FLOORLINE_API_KEY: key },
  });
  const request = { requestId: "second", product: running, customerId: "second" };
  await callApi(site.url, key, "POST", "/api/v1/quotes", { ...request, features: { Size: 0.5 } });
  await callApi(site.url, key, "POST", "/api/v1/quotes", { ...request, customerId: 7 });
  await callApi(site.url, "fl_mistyped", "POST", "/api/v1/quotes", request);

  const refused = page.getByRole("table", { name: "Refused requests" });
  await expect(refused).toContainText("unknown or has been revoked");
  await expect(refused).toContainText("customerId: Invalid input");
  await expect(page.getByRole("table", { name: "Latest quotes" })).toContainText(JSON.parse(stdout).id);
  await expect(page.getByText("features.size is missing in 1 of the last 2 quotes")).toBeVisible();
  await expectAccessible(page);
  await screenshot(page, "integrate");
  await screenshot(page, "integrate-phone", { dark: true, phone: true });
});

test("the API reference shows every part, and loads nothing from elsewhere", async ({ page }) => {
  const origins = new Set();
  page.on("request", (request) => origins.add(new URL(request.url()).origin));
  await signIn(page, site.url, site.seeded.admin, "/api-docs");
  await expect(page.locator("#createQuote")).toContainText("Sending it again returns the same quote");
  await expectAccessible(page);
  await screenshot(page, "api-docs");
  await screenshot(page, "api-docs-phone", { dark: true, phone: true });

  const { paths, tags } = (await callApi(site.url, null, "GET", "/api/v1/openapi.json")).body;
  const operations = Object.values(paths).flatMap(Object.values);
  for (const { name } of tags) {
    await page.getByRole("navigation", { name: "Parts of the API" }).getByRole("link", { name, exact: true }).click();
    for (const { operationId } of operations.filter(({ tags }) => tags.includes(name))) {
      await expect(page.locator(`#${operationId}`)).toBeVisible();
    }
    if (name === "Launches") await screenshot(page, "api-docs-launches");
  }
  expect([...origins]).toEqual([site.url]);
});
