import { expect, test } from "@playwright/test";
import { DAY_MS } from "@/lib/durations";
import { SYSTEM } from "@/lib/server/accounts/actor";
import { atTime, now } from "@/lib/server/clock";
import { storeLog } from "@/lib/server/logs/store-log";
import { updateProduct } from "@/lib/server/products/update-product";
import { makeKey, makeUser } from "@/test/support/accounts";
import { certifiedProduct, certifyLog } from "@/test/support/certificates";
import { approvedLaunch } from "@/test/support/launches";
import { productWithLog } from "@/test/support/products";
import { expectAccessible, screenshot, signIn } from "./support/browser";
import { button, press } from "./support/buttons";
import { fetchQuote } from "./support/checkout";
import { submitDialog } from "./support/dialog";
import { useServer } from "./support/installation";

const daysAgo = (days: number, work) => atTime(now() - days * DAY_MS, work);

const site = useServer(async () => {
  const [admin, manager, approver] = [
    await makeUser(["admin"]),
    await makeUser(["manager"]),
    await makeUser(["approver"]),
  ];
  const { product, certificate } = await daysAgo(100, () => certifiedProduct({ name: "Annual plan", rows: 4_000 }));
  const features = product.features.map((one) => (one.name === "region" ? { ...one, class: "protected" } : one));
  await updateProduct(SYSTEM, { key: product.key, features });
  // The same records imported again would be no newer, nor would any without times.
  const { policy, table } = await productWithLog({ seed: "recent" });
  const recent = { productKey: product.key, name: "recent", policy, table, newestOfferMs: now() };
  await certifyLog((await storeLog(SYSTEM, recent)).id);

  const certified = await daysAgo(182, () => certifiedProduct({ name: "Gift box", seed: "gifts" }));
  const lapsed = await daysAgo(5, () => approvedLaunch({ certified, people: { manager, approver } }));
  return {
    admin,
    manager,
    approver,
    product,
    certificate,
    lapsed: lapsed.launch,
    key: (await makeKey(undefined, admin)).key,
  };
});

async function reasonsServed(): Promise<string[]> {
  const quotes = await Promise.all(Array.from({ length: 60 }, () => fetchQuote(site)));
  return [...new Set(quotes.map((quote) => quote.reason))];
}

test("a launch that was approved is refused once its certificate expires", async ({ page, request }) => {
  const { approver, lapsed, key } = site.seeded;
  await signIn(page, site.url, approver, `/launches/${lapsed.id}`);
  await expect(page.getByRole("listitem", { name: /certificate is valid/ })).toContainText(
    /Expired on.*nobody can waive/,
  );
  await expect(page.getByRole("button", { name: /^Start/ })).toHaveCount(0);
  const headers = { authorization: `Bearer ${key}` };
  expect((await request.post(`${site.url}/api/v1/launches/${lapsed.id}/start`, { headers, data: {} })).status()).toBe(
    409,
  );
});

test("a reviewer's day", async ({ page }) => {
  const { admin, manager, approver, product, certificate } = site.seeded;
  const link = (name: string) => page.getByRole("link", { name, exact: true });
  const expectState = (state: string) => expect(page.locator("main header")).toContainText(state);
  const look = async (name: string) => {
    await expectAccessible(page);
    await screenshot(page, `review-${name}`);
  };
  let path: string;

  await test.step("a launch is blocked for a protected feature, and fixed", async () => {
    await signIn(page, site.url, manager, `/products/${product.key}/launches/new?certificate=${certificate.id}`);
    await expect(page.getByLabel("region")).not.toBeChecked();
    await page.getByLabel("region").check();
    await page.getByLabel("Step ε").fill("0.505");
    await press(page, "Request the launch");
    await expect(page.getByText("USD has 2 decimal places")).toBeVisible();
    await look("request");
    await page.getByLabel("Step ε").fill("0.50");
    await press(page, "Request the launch");
    await expectState("Blocked by a gate");
    path = new URL(page.url()).pathname;
    await expect(page.getByRole("listitem", { name: /protected feature/ })).toContainText("leave out region");
    await look("blocked");

    await link("Revise").click();
    await page.getByLabel("region").uncheck();
    await press(page, "Save as a new revision");
    await expectState("Awaiting review");
    await expect(button(page, "Approve")).toHaveCount(0);
  });

  await test.step("the approver changes β and ε, and approves", async () => {
    await signIn(page, site.url, approver, "/launches");
    await look("inbox");
    await link("Review it").click();
    await link("Set β and ε").click();
    const allowance = await page.getByLabel("Allowance", { exact: true }).inputValue();
    await page.getByLabel("Slack β").fill("8");
    await page.getByLabel("Step ε").fill("1");
    await expect(page.getByLabel("Allowance", { exact: true })).not.toHaveValue(allowance);
    await expect(page.getByText("Rests on the model")).toBeVisible();
    await expect(page.getByText("The simulation did not run")).toHaveCount(0);
    await look("what-if");
    await press(page, "Save as a new revision");
    await expect(page.getByRole("row", { name: /Slack β 5% 8%/ })).toBeVisible();
    const floor = ((0.92 * certificate.report.lowerBoundMinor) / 100).toFixed(2);
    await expect(page.getByText(/With 95% confidence/)).toContainText(`above $${floor} a customer`);
    await submitDialog(page, "Approve", "Approve these terms", { Comment: "Coarser steps until we have more data." });
    await expectState("Awaiting acceptance");
    await expect(page.getByRole("button", { name: /^(Start|Accept)/ })).toHaveCount(0);
    await look("adjusted");
    await screenshot(page, "review-adjusted-phone", { phone: true, dark: true });
  });

  await test.step("the requester accepts, and it is shadowed, then ramped", async () => {
    await signIn(page, site.url, manager, path);
    await submitDialog(page, "Accept", "Accept these terms");
    await submitDialog(page, "Start in shadow", "Start now");
    await expect(page.getByRole("heading", { name: "Running in shadow" })).toBeVisible();
    expect(await reasonsServed()).toEqual(["shadow"]);
    await submitDialog(page, "Ramp to 10%", "Ramp up");
    await submitDialog(page, "Ramp to 50%", "Ramp up");
    expect(await reasonsServed()).toEqual(expect.arrayContaining(["learned", "outside-ramp"]));
  });

  async function tighten(label: string, limit: string, failure: RegExp, version: number) {
    await signIn(page, site.url, admin, "/policy/edit");
    await page.getByLabel(label).fill(limit);
    await page.getByLabel("Reason for the change").fill("Demand moves with the seasons.");
    await press(page, "Try on past launches");
    await expect(page.getByRole("row", { name: /Annual plan: launch 1/ })).toContainText(failure);
    await press(page, `Adopt as version ${version}`);
    await expectState(`Version ${version}`);
  }

  await test.step("a tighter limit refuses the last step, and it is stopped", async () => {
    await tighten("Most slack", "7", /slack/i, 2);
    await signIn(page, site.url, approver, path);
    await press(page, "Ramp to 100%");
    await press(page, "Ramp up");
    await expect(page.getByRole("dialog").getByRole("alert")).toContainText("Lower β to 7%");
    await press(page, "Cancel");
    await expect(page.getByRole("heading", { name: "Running for 50% of customers" })).toBeVisible();
    await look("running");

    await submitDialog(page, "Stop", "Stop now", { Reason: "The slack is above the new limit." });
    await expectState("Stopped");
    expect(await reasonsServed()).toEqual(["stopped"]);
  });

  // This comes after the stop, since a health check would stop a running launch within seconds of its expiry.
  await test.step("a shorter life for certificates expires this one, so resuming on it is refused", async () => {
    await tighten("Oldest data behind a certificate", "90", /certificate is valid/, 3);
    await signIn(page, site.url, manager, path);
    await link("Resume").click();
    await page.getByLabel("Slack β").fill("7");
    await press(page, "Request the launch");
    await expectState("Blocked by a gate");
    await expect(page.getByRole("listitem", { name: /certificate is valid/ })).toContainText("Expired on");
  });

  await test.step("it is resumed on a newer certificate", async () => {
    await page.goto(site.url + path);
    await link("Resume").click();
    await link("Use the newest").click();
    await expect(link("Use the newest")).toHaveCount(0);
    await page.getByLabel("Slack β").fill("7");
    await page.getByLabel("Ramp").fill("100");
    await press(page, "Request the launch");
    await expectState("Awaiting review");
    expect(await reasonsServed()).toEqual(["stopped"]);

    await signIn(page, site.url, approver, new URL(page.url()).pathname);
    await expect(page.getByRole("table", { name: "Launch 1 against This launch" })).toContainText("Ramp");
    await look("resume");
    await submitDialog(page, "Approve", "Approve these terms");
    await submitDialog(page, "Start", "Start now");
    await expectState("Running");
    expect(await reasonsServed()).toContain("learned");
  });
});
