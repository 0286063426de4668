import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { sha256Hex } from "@/lib/ledger/canonical";
import { sigmoid } from "@/lib/numeric/logistic";
import { SYSTEM } from "@/lib/server/accounts/actor";
import { storeLog } from "@/lib/server/logs/store-log";
import { createProduct } from "@/lib/server/products/create-product";
import { makeUser } from "@/test/support/accounts";
import { certifyLog } from "@/test/support/certificates";
import { policyWith, simulatedLog } from "@/test/support/simulated-log";
import { expectAccessible, screenshot, signIn } from "./support/browser";
import { press } from "./support/buttons";
import { useServer } from "./support/installation";

const site = useServer(async () => {
  const estimated = policyWith({ randomization: { kind: "column", column: "propensity", estimated: true } });
  const fixed = policyWith();
  await createProduct(SYSTEM, { key: "plan", name: "Team plan", policy: estimated, simulated: true });
  const store = (name, policy, table) => storeLog(SYSTEM, { productKey: "plan", name, policy, table });
  // Demand in the pro tier hardly answers to price, so one curve cannot fit it.
  const buys = ({ tier, size, priceMinor }) =>
    sigmoid((2_600 + 800 * size - priceMinor) / (tier === "pro" ? 2_000 : 500));
  const price = (_, random) =>
    random() < 0.4
      ? { priceMinor: 3_000, propensity: 0.4 }
      : { priceMinor: 2_050 + 100 * Math.floor(20 * random()), propensity: 0.03 };
  const tested = simulatedLog(estimated, { rows: 12_000, buys, price });
  await store("Declared wrongly", fixed, { ...tested, propensity: null });
  await store("Price test", estimated, tested);

  await createProduct(SYSTEM, { key: "fixed", name: "Fixed price", policy: fixed });
  const log = await storeLog(SYSTEM, {
    productKey: "fixed",
    name: "Never tested",
    policy: fixed,
    table: simulatedLog(fixed),
  });
  const unrandomized = await certifyLog(log.id);
  return {
    manager: await makeUser(["manager"], "Product manager"),
    auditor: await makeUser(["auditor"]),
    unrandomized,
  };
});

test.describe.configure({ mode: "serial" });
const issue = (page) => press(page, "Issue certificate");
const section = (page, title) => page.locator("section", { has: page.getByRole("heading", { name: title }) });
let certificatePath = "";

test("a product manager is refused on a wrong policy, then certifies the log", async ({ page }) => {
  await signIn(page, site.url, site.seeded.manager, "/products/plan/certificates");
  await expect(page.getByText("No certificate yet")).toBeVisible();
  await screenshot(page, "certificates-empty");
  await page.getByRole("link", { name: "Issue a certificate" }).click();
  await page.getByLabel("Log", { exact: true }).selectOption({ index: 1 });
  await issue(page);
  await expect(page.getByText("No certificate was issued")).toBeVisible();
  await expect(page.getByText(/The log contradicts its logging policy/).first()).toBeVisible();
  await screenshot(page, "certificate-refused");

  await page.goto(`${site.url}/products/plan/certificates/new`);
  await page.getByLabel("Risk (δ)").fill("0.9");
  await issue(page);
  await expect(page.getByLabel("Risk (δ)")).toHaveAttribute("aria-invalid", "true");
  await page.getByLabel("Risk (δ)").fill("0.05");
  await expectAccessible(page);
  await screenshot(page, "certificate-form");
  await issue(page);

  const sentence =
    /With 97.5% confidence, the baseline earns at least \$13\.96 an offer.*if the estimated propensities are right/;
  await expect(page.getByText(sentence)).toBeVisible();
  certificatePath = new URL(page.url()).pathname;
  await expect(section(page, "The bound")).toContainText(/DR.*IPS.*SNIPS.*Hoeffding.*About 36,000 more rows/);
  await expect(section(page, "If the propensities are wrong")).toContainText("Certified: $13.96");
  await expect(section(page, "Price overlap")).toContainText("from $20.50 to $39.50");
  await expect(section(page, "Demand curve")).toContainText("Where tier = pro");
  await expect(page.getByText("log det V₀")).toBeVisible();
  await expect(page.getByRole("link", { name: "Request a launch" })).toHaveAttribute(
    "href",
    /launches\/new\?certificate=/,
  );
  await page.getByText("Support by segment").click();
  await expectAccessible(page);
  await screenshot(page, "certificate");
  await screenshot(page, "certificate-phone", { dark: true, phone: true });
});

test("the log is reweighted to a file of recent customers, and every attempt shows", async ({ page }) => {
  await signIn(page, site.url, site.seeded.manager, "/products/plan/certificates/new");
  await expect(page.getByText("These records have had 1 attempt already.")).toBeVisible();
  await page.getByLabel("Customers to certify for").selectOption("file");
  const choose = (csv: string) =>
    page
      .getByLabel("Recent customers", { exact: true })
      .setInputFiles({ name: "recent.csv", mimeType: "text/csv", buffer: Buffer.from(csv) });
  await choose("tier,size\nbasic,large\n");
  await issue(page);
  await expect(page.getByText(/Row 2 of the recent sample/)).toBeVisible();

  const rows = Array.from(
    { length: 900 },
    (_, row) => `${["basic", "basic", "plus", "pro"][row % 4]},${(0.05 + row / 1_000) ** 2}`,
  );
  await choose(["tier,size", ...rows].join("\n"));
  await issue(page);
  await expect(section(page, "Reweighted to 900 recent customers")).toContainText("tier = basic");
  await expect(section(page, "Every attempt").getByRole("row")).toHaveCount(4);
  await screenshot(page, "certificate-reweighted", { dark: true });

  await page.goto(`${site.url}/products/plan/certificates`);
  await expect(page.getByRole("table", { name: "Certificate attempts" }).getByRole("row")).toHaveCount(4);
  await expectAccessible(page);
  await screenshot(page, "certificates");
});

test("an auditor reproduces, downloads and prints a certificate, but cannot issue one", async ({ page }) => {
  await signIn(page, site.url, site.seeded.auditor, certificatePath);
  await press(page, "Reproduce");
  await expect(page.getByText("The certificate reproduces")).toBeVisible();
  await expect(page.getByRole("link", { name: "Request a launch" })).toHaveCount(0);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Download" }).click(),
  ]);

  await page.emulateMedia({ media: "print" });
  await expect(page.getByText(sha256Hex(readFileSync(await download.path()))).last()).toBeVisible();
  await expect(page.getByRole("button", { name: "Reproduce" })).toBeHidden();
  await page.pdf({ path: test.info().outputPath("certificate.pdf"), format: "A4" });
  await page.emulateMedia({ media: "screen" });

  await page.goto(`${site.url}/products/plan/certificates`);
  await expect(page.getByRole("table", { name: "Certificate attempts" })).toBeVisible();
  await expect(page.getByRole("link", { name: "Issue a certificate" })).toHaveCount(0);
});

test("a log with no randomization leads to a collection launch", async ({ page }) => {
  const { manager, unrandomized } = site.seeded;
  await signIn(page, site.url, manager, `/certificates/${unrandomized.id}`);
  await expect(page.getByRole("link", { name: "Request a collection launch" })).toHaveAttribute(
    "href",
    `/products/fixed/launches/new?certificate=${unrandomized.id}&learner=collect`,
  );
  await expect(page.getByRole("heading", { name: "Demand curve" })).toHaveCount(0);
  await screenshot(page, "certificate-unrandomized");
});
