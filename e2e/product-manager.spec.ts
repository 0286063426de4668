import { randomUUID } from "node:crypto";
import { expect, test } from "@playwright/test";
import { Webhook } from "standardwebhooks";
import { HOUR_MS } from "@/lib/durations";
import { seededRandom } from "@/lib/numeric/random";
import { SYSTEM } from "@/lib/server/accounts/actor";
import { atTime } from "@/lib/server/clock";
import { drainJobs } from "@/lib/server/jobs/run-job";
import { rampLaunch } from "@/lib/server/launches/ramp-launch";
import { queueDueRefits } from "@/lib/server/learning/queue-due-refits";
import { reportRefund } from "@/lib/server/serving/serve";
import { makeKey, makeUser } from "@/test/support/accounts";
import { runningLaunch } from "@/test/support/launches";
import { productWithLog } from "@/test/support/products";
import { reportPurchases, settleAndWatch, visit } from "@/test/support/trading";
import { openReceiver } from "@/test/support/webhook-receiver";
import { expectAccessible, screenshot, signIn } from "./support/browser";
import { button, press } from "./support/buttons";
import { useServer } from "./support/installation";

const random = seededRandom("bad morning");
const shopper = () => ({
  region: ["north", "south", "west"][Math.floor(3 * random())],
  basket: 10 + 80 * random(),
  member: random() < 0.3,
});
/** The same shoppers as the sample log's. */
function buys({ price }, { region, basket, member }) {
  const valuation = 22 + basket / 6 + (region === "west" ? 3 : 0) + (member ? 2 : 0);
  return random() < 1 / (1 + Math.exp((price - valuation) / 3));
}

/** Five days of healthy trading, up to a few hours ago. */
async function seed() {
  const startMs = Date.now() - 123 * HOUR_MS;
  const product = {
    key: "weekly-box",
    name: "Weekly box",
    rows: 8_000,
    windowMs: 20_000,
    offersPerDay: 2_400,
    unitCostMinor: 1_100,
  };
  const terms = { ramp: [0.5, 1], holdoutShare: 0.2, liftPeriodMs: 6 * HOUR_MS, allowanceMinor: 800_000 };
  const { manager, approver, launch } = await atTime(startMs, () => runningLaunch({ ...product, terms }));
  for (let hour = 0; hour <= 120; hour++) {
    await atTime(startMs + hour * HOUR_MS, async () => {
      if (hour === 24) await rampLaunch(manager, { launchId: launch.id });
      const buyers = await visit(product.key, Math.round(100 + 40 * Math.sin(hour / 3.82)), shopper, buys);
      await reportPurchases(buyers);
      await reportRefund(SYSTEM, { quoteId: buyers[0].id, refundId: randomUUID(), amountMinor: buyers[0].priceMinor });
    });
    await settleAndWatch(startMs + hour * HOUR_MS + 30_000);
    await atTime(startMs + hour * HOUR_MS + 30_000, async () => (await queueDueRefits()) && drainJobs());
  }
  await productWithLog({ key: "gift-wrap", name: "Gift wrap" });
  const admin = await makeUser(["admin"]);
  return { manager, approver, admin, apiKey: (await makeKey(undefined, admin)).key };
}

const site = useServer(seed, { FLOORLINE_PRIVATE_WEBHOOKS: "true" });

async function post(path: string, body: object) {
  const headers = { authorization: `Bearer ${site.seeded.apiKey}`, "content-type": "application/json" };
  const response = await fetch(`${site.url}/api/v1/${path}`, { method: "POST", headers, body: JSON.stringify(body) });
  expect(response.status).toBe(200);
  return (await response.json()).results;
}

async function checkout(count: number) {
  const requests = Array.from({ length: count }, () => ({
    requestId: randomUUID(),
    product: "weekly-box",
    customerId: randomUUID(),
    features: shopper(),
  }));
  const quotes = await post("quotes/batch", { quotes: requests });
  const buyers = quotes.filter((quote, index) => buys(quote, requests[index].features));
  return {
    quotes,
    async report(expected: string) {
      const outcomes = buyers.map(({ id }) => ({ quoteId: id, bought: true }));
      const results = await post("outcomes/batch", { outcomes });
      expect(new Set(results.map(({ status }) => status))).toEqual(new Set([expected]));
    },
  };
}

test("a bad morning: purchases stop, prices fall back, outcomes are backfilled and the deployment resumes", async ({
  page,
}) => {
  const { manager, approver, admin } = site.seeded;
  const section = (name: string) => page.locator("section", { has: page.getByRole("heading", { name }) });
  const headroom = async () =>
    Number((await section("Is it safe?").locator("strong").innerText()).replace(/[^\d.]/g, ""));
  const look = async (name: string) => {
    await expectAccessible(page);
    await screenshot(page, name);
  };
  const receiver = await openReceiver();
  let secret = "";

  await test.step("an admin sends alerts to a pager", async () => {
    await signIn(page, site.url, admin, "/settings/webhooks");
    await press(page, "Add a webhook");
    await page.getByLabel("Name").fill("Pager");
    await page.getByLabel("Address").fill(receiver.url);
    await press(page, "Add");
    secret = await page.getByText(/^whsec_/).innerText();
    await press(page, "Done");
    await press(page, "Send a test");
    await expect(page.getByText("Delivered")).toBeVisible();
    await look("webhooks");
  });

  await test.step("all is well, and the two answers say so", async () => {
    await signIn(page, site.url, manager);
    await expect(page.getByText("Nothing needs you")).toBeVisible();
    await look("portfolio");
    await page.getByRole("link", { name: "Weekly box" }).click();
    await expect(section("Is it safe?")).toContainText(/Revenue is \$[\d,.]+ above the floor/);
    await expect(section("Is it better?")).toContainText("95% interval");
    await expect(section("Learned demand")).toContainText("earns most");
    await look("deployment");

    await page.getByRole("link", { name: "7 days" }).click();
    await expect(page).toHaveURL(/from=/);
    await section("Why customers saw their price").locator("figure").click();
    await expect(page).toHaveURL(/audit\/quotes\?product=weekly-box&from=/);
    await page.goto(`${site.url}/deployments/weekly-box?from=2030-01-02&until=2030-01-01`);
    await expect(page.getByText("The last day is before the first")).toBeVisible();
  });

  await page.goto(`${site.url}/deployments/weekly-box`);
  const healthy = await headroom();
  const unreported = await checkout(300);

  await test.step("purchases stop arriving, the alert names it, and prices fall back", async () => {
    const alerts = page.getByRole("list", { name: "Alerts" });
    await expect(alerts).toContainText("Purchases have stopped arriving");
    await expect(alerts).toContainText("Prices fell back to the baseline");
    await expect(alerts.getByRole("listitem")).toHaveCount(1);
    expect(await headroom()).toBeLessThan(healthy - 3_000);
    const { quotes, report } = await checkout(20);
    await report("recorded");
    expect(new Set(quotes.map(({ reason, price }) => `${reason} at ${price}`))).toEqual(new Set(["stopped at 30"]));
    const messages = () => receiver.received.map(({ body, headers }) => new Webhook(secret).verify(body, headers));
    await expect.poll(messages).toContainEqual(
      expect.objectContaining({
        type: "alert.raised",
        data: expect.objectContaining({ kind: "silence", stopped: true }),
      }),
    );
    await look("deployment-stopped");
    await page.getByRole("link", { name: "Portfolio" }).first().click();
    await expect(section("Needs you")).toContainText("Weekly box: Purchases have stopped arriving");
    await look("portfolio-alert");
    await page.getByRole("link", { name: "All alerts" }).click();
    await press(page, "Acknowledge");
    await expect(page.getByText("Acknowledged by Product manager")).toBeVisible();
    await look("alerts");
  });

  await test.step("late outcomes restore the budget, and the outage is kept out of learning", async () => {
    await page.getByRole("link", { name: "Weekly box" }).click();
    await unreported.report("late");
    await expect.poll(headroom).toBeGreaterThan(healthy - 1_000);
    await expect(page.getByText("Purchases are arriving again")).toBeVisible();
    await press(page, "Exclude the outage");
    await page.getByRole("dialog").getByLabel("Reason").fill("Checkout's queue was stuck");
    await press(page, "Exclude");
    await expect(section("Timeline")).toContainText("Excluded by Product manager");
  });

  await test.step("it resumes on a second person's approval, and stays up", async () => {
    await page.getByRole("link", { name: "Resume" }).click();
    await press(page, "Request the launch");
    await page.waitForURL(/\/launches\/[0-9a-f-]{36}$/);
    await signIn(page, site.url, approver);
    await section("Needs you").getByRole("link", { name: "Weekly box: Review it" }).click();
    await press(page, "Approve");
    await press(page, "Approve these terms");
    await press(page, "Start");
    await press(page, "Start now");
    await expect(button(page, "Stop")).toBeVisible();

    const { quotes, report } = await checkout(100);
    await report("recorded");
    expect(quotes.map(({ reason }) => reason)).toContain("learned");
    await page.goto(`${site.url}/deployments/weekly-box`);
    await expect(section("Is it safe?")).toContainText("held for 0 quotes");
    await expect(page.getByRole("list", { name: "Alerts" })).toHaveCount(0);
    await expect(section("Timeline")).toContainText("Relaunched at 50% by Approver");
    await expect(button(page, "Stop")).toBeVisible();
    await screenshot(page, "deployment-resumed", { dark: true });
  });
  receiver.close();
});

test.describe("an empty installation", () => {
  const empty = useServer(() => makeUser(["manager"]));

  test("leads to the first step", async ({ page }) => {
    await signIn(page, empty.url, empty.seeded);
    await expectAccessible(page);
    await screenshot(page, "portfolio-empty");
    await page.getByRole("link", { name: "Add a product" }).click();
    await expect(page).toHaveURL(/products\/new$/);
  });
});
