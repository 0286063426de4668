import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { formatMoney } from "@/lib/format";
import { SYSTEM } from "@/lib/server/accounts/actor";
import { compareQuotes } from "@/lib/server/audit/compare-quotes";
import { makeUser } from "@/test/support/accounts";
import { everyReason } from "@/test/support/every-reason";
import { expectAccessible, signIn } from "./support/browser";
import { press } from "./support/buttons";
import { useServer } from "./support/installation";

const site = useServer(async () => {
  const history = await everyReason();
  const once = history.quotes.filter(
    ({ request }) => history.quotes.filter((other) => other.request.customerId === request.customerId).length === 1,
  );
  const [neighbour] = once
    .filter((quote) => quote.reason === "learned" && quote !== history.erased)
    .sort((a, b) => a.price - b.price);
  let dearest;
  // A draw may land on the very price that the model would have chosen.
  for (dearest of once
    .filter(({ reason, notice }) => reason === "random" && notice)
    .sort((a, b) => b.price - a.price)) {
    if ((await compareQuotes(SYSTEM, dearest.id, neighbour.id)).causes[0]?.kind === "chance") break;
  }
  return { ...history, dearest, neighbour, auditor: await makeUser(["auditor"]), admin: await makeUser(["admin"]) };
});

const usd = (minor) => formatMoney(minor, "USD");
const tab = (page, name) => page.getByRole("navigation", { name: "Audit trail" }).getByRole("link", { name }).click();
const rows = (page, name) => page.getByRole("table", { name, exact: true }).locator("tbody tr");

async function find(page, id) {
  await page.goto(`${site.url}/audit`);
  await page.getByLabel(/quote id/i).fill(id);
  await press(page, "Find");
}

async function download(page, name, saveAs) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name }).first().click()]);
  const path = test.info().outputPath(saveAs);
  await file.saveAs(path);
  return path;
}

const verify = (...args) => spawnSync(process.execPath, ["dist/cli.js", "verify", ...args], { encoding: "utf8" });

test("a complaint is explained, verified offline and erased", async ({ page }) => {
  const { auditor, admin, dearest, neighbour } = site.seeded;
  const { customerId } = dearest.request;

  await test.step("find the price and read why", async () => {
    await signIn(page, site.url, auditor, "/audit");
    await find(page, customerId);
    await expect(page.getByRole("heading", { name: `Customer ${customerId}` })).toBeVisible();
    expect(page.url()).not.toContain(customerId);
    await expectAccessible(page);
    await page.getByRole("link", { name: dearest.id, exact: true }).click();
    await expect(page.getByText(`This customer was offered ${usd(dearest.priceMinor)}`)).toContainText(
      "drawn at random",
    );
    for (const text of [
      `Replay gives ${usd(dearest.priceMinor)}`,
      "It is in a signed checkpoint",
      dearest.notice,
      "Roles held then: Approver.",
    ]) {
      await expect(page.getByText(text).first()).toBeVisible();
    }
    await expectAccessible(page);
  });

  await test.step("compare it with the neighbour's", async () => {
    await press(page, "Compare");
    await page.getByLabel("The other customer").fill(neighbour.request.customerId);
    await press(page, "Compare the two");
    await expect(page.getByText("One customer was offered")).toContainText(usd(neighbour.priceMinor));
    await expect(rows(page, "Causes of the gap").first()).toContainText(`${dearest.id} was drawn at random`);
    await expectAccessible(page);
  });

  await page.goto(`${site.url}/audit/proof`);
  const key = await download(page, "Public key", "public-key.txt");
  const kept = await download(page, "Latest checkpoints", "checkpoints.txt");
  const before = await download(page, "Export the whole trail", "before.jsonl");

  await test.step("verify offline, and see a changed price fail", async () => {
    expect(verify(before, "--key", key)).toMatchObject({ status: 0, stdout: expect.stringContaining("Verified") });
    const seq = dearest.id.split("_")[2];
    const price = new RegExp(`"priceMinor":\\d+(?=,.*"seq":${seq},)`);
    const forged = test.info().outputPath("forged.jsonl");
    writeFileSync(forged, readFileSync(before, "utf8").replace(price, `"priceMinor":${neighbour.priceMinor}`));
    expect(verify(forged, "--key", key)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(`event ${seq} of stream 1`),
    });
  });

  await test.step("the auditor exports the customer's data, but cannot erase it", async () => {
    await find(page, customerId);
    const data = JSON.parse(readFileSync(await download(page, "Export their data", "customer.json"), "utf8"));
    expect(data.quotes).toMatchObject([{ id: dearest.id, features: dearest.request.features }]);
    await expect(page.getByRole("button", { name: "Erase" })).toHaveCount(0);
  });

  await test.step("an admin erases it once its hold is released", async () => {
    await signIn(page, site.url, admin, "/audit");
    await find(page, customerId);
    await press(page, "Place a hold");
    await page.getByLabel("Matter").fill("Complaint 12");
    await press(page, "Place the hold");
    await expect(page.getByText("On legal hold")).toBeVisible();
    await expect(page.getByRole("button", { name: "Erase" })).toHaveCount(0);
    await page.goto(`${site.url}/audit/privacy`);
    await expectAccessible(page);
    await press(page, "Release");
    await press(page, "Release the hold");
    await expect(page.getByText("Nothing is on hold")).toBeVisible();

    await find(page, customerId);
    await press(page, "Erase");
    await page.getByLabel("Type the customer’s id").fill(customerId);
    await press(page, "Erase for good");
    await expect(page.getByText("Their data is gone from 1 quote")).toBeVisible();
    await find(page, dearest.id);
    await expect(page.getByText("This price can no longer be replayed")).toBeVisible();
    await expect(page.getByText("It is in a signed checkpoint")).toBeVisible();
  });

  await test.step("the old key and checkpoints still verify, after a rotation too", async () => {
    await page.goto(`${site.url}/audit/proof`);
    await press(page, "Rotate the key");
    await press(page, "Rotate");
    await expect(rows(page, "Signing keys")).toHaveCount(3);
    const after = await download(page, "Export the whole trail", "after.jsonl");
    expect(readFileSync(after, "utf8")).not.toContain(`"${customerId}"`);
    const { status, stdout } = verify(after, "--key", key, "--since", kept, "--json");
    expect([status, JSON.parse(stdout).tally]).toMatchObject([0, { pricesErased: 2, olderCheckpoints: 2 }]);
    await press(page, "Check now");
    await expect(page.getByText("Prices whose customer data is erased").locator("..")).toContainText("2");
    await expect(page.getByText("The trail verified")).toBeVisible();
    await expectAccessible(page);
  });
});

test("the views, reports and evidence pack agree with what was served", async ({ page }) => {
  const { auditor, quotes, launchId } = site.seeded;
  const count = (wanted) => quotes.filter(({ reason }) => reason === wanted).length;
  await signIn(page, site.url, auditor, "/audit/quotes");
  await page.getByLabel("Reason").selectOption("stopped");
  await press(page, "Apply");
  await expect(page).toHaveURL(/reason=stopped/);
  await expect(rows(page, "Quotes")).toHaveCount(count("stopped"));
  expect(
    readFileSync(await download(page, "Export CSV", "quotes.csv"), "utf8")
      .trim()
      .split("\n"),
  ).toHaveLength(count("stopped") + 1);
  await expectAccessible(page);

  await tab(page, "Randomized");
  await expect(rows(page, "Randomized prices")).toHaveCount(Math.min(50, count("random")));
  await tab(page, "Forced baseline");
  await expect(rows(page, "Episodes of forced baseline plays").first()).toContainText(
    "Open quotes were holding the budget",
  );
  await expectAccessible(page);
  await tab(page, "Reports");
  await expect(rows(page, "Prices by reason").filter({ hasText: "Holdout" }).getByRole("cell").nth(1)).toHaveText(
    String(count("holdout")),
  );
  await expectAccessible(page);
  await tab(page, "Governance");
  await expect(rows(page, "Governance changes").filter({ hasText: "List exported" })).toContainText("Auditor");
  await expectAccessible(page);
  const links = await rows(page, "Governance changes")
    .getByRole("link")
    .evaluateAll((all) => all.map((link) => link.href));
  expect(links.join()).toContain("/products/");
  for (const link of new Set(links))
    expect(await (await page.request.get(link)).text(), link).not.toContain("refusal:not-found");

  await page.goto(`${site.url}/audit/evidence?launch=${launchId}`);
  await expect(page.getByText("Revenue has stayed above the promised floor")).toBeVisible();
  await expect(rows(page, "Prices by reason").filter({ hasText: "Shadow" })).toHaveCount(0);
  await expectAccessible(page);
});

test("a product manager sees the trail without customers' data", async ({ page }) => {
  const { manager, neighbour } = site.seeded;
  await signIn(page, site.url, manager, "/audit");
  await find(page, neighbour.request.customerId);
  await expect(page.getByText("Only auditors can search by customer or order")).toBeVisible();
  await expect(page.getByRole("link", { name: "Export CSV" })).toHaveCount(0);
  await find(page, neighbour.id);
  await expect(page.getByText(`Replay gives ${usd(neighbour.priceMinor)}`)).toBeVisible();
  expect(await (await page.request.get(page.url())).text()).not.toContain(neighbour.request.customerId);
  expect((await page.request.get(`${site.url}/api/v1/audit/export`)).status()).toBe(403);
});
