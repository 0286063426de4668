import { readFileSync } from "node:fs";
import { expect, test, type Page } from "@playwright/test";
import { sampleOffers } from "@/lib/logs/sample-log";
import { makeUser } from "@/test/support/accounts";
import { delimited, workbook } from "@/test/support/log-files";
import { expectAccessible, screenshot, signIn } from "./support/browser";
import { press } from "./support/buttons";
import { useServer } from "./support/installation";

const site = useServer(async () => ({ manager: await makeUser(["manager"]), approver: await makeUser(["approver"]) }));
test.describe.configure({ mode: "serial" });

const offers = sampleOffers(1_500, "spreadsheet", Date.now());
const link = (page: Page, name: string) => page.getByRole("link", { name, exact: true });
const upload = (page: Page, name: string, buffer: Buffer) =>
  page.getByLabel("Log file").and(page.locator(":enabled")).setInputFiles({ name, mimeType: "", buffer });

async function look(page: Page, name: string, options = {}) {
  await expectAccessible(page);
  await screenshot(page, `import-${name}`, options);
}

/** As Excel saves it on a European Windows: a title, semicolons, decimal commas, euro signs, and "x" for a sale. */
function messySpreadsheet(): Buffer {
  const rows = offers.map((offer, row) => ({
    "Customer No": offer.customer,
    Date: offer.offered_at.replace(/^(\d+)-(\d+)-(\d+)T(\d+:\d+).*/, "$1/$2/$3 $4"),
    Region: offer.region.replace("west", "Zürich"),
    "Basket value": row === 700 ? "see note" : String(offer.basket).replace(".", ","),
    Gender: row % 2 ? "f" : "m",
    "Offer price": `${offer.price},00 \x80`,
    "Sold?": offer.bought ? "x" : "",
  }));
  return Buffer.from(`Spring price test\r\n\r\n${delimited(rows, ";", "\r\n")}Total;;;;;45.000,00 \x80;\r\n`, "latin1");
}

test("a newcomer gets from a messy spreadsheet to a certificate by the screens alone", async ({ page }) => {
  await signIn(page, site.url, site.seeded.manager, "/products");
  await expect(page.getByText("No products yet")).toBeVisible();
  await link(page, "New product").click();
  await page.getByLabel("Name").fill("Café plan");
  await expect(page.getByLabel("Key")).toHaveValue("cafe-plan");
  await page.getByLabel("Currency").selectOption("EUR");
  await page.getByLabel("Today's price").fill("30");
  await look(page, "new-product");
  await press(page, "Create product");
  await expect(page.getByText("Next: import past offers")).toBeVisible();
  await look(page, "overview-empty");

  await link(page, "Import a log").click();
  await upload(page, "report.pdf", Buffer.from("%PDF-1.7"));
  await expect(page.getByText("The file is a PDF")).toBeVisible();
  await look(page, "choose-file");
  await upload(page, "Spring test (final).csv", messySpreadsheet());
  await expect(page.getByLabel("Price shown")).toHaveValue("Offer price");
  await expect(page.getByLabel("An A/B test of a few prices")).toBeChecked();
  await expect(page.getByLabel("Gender", { exact: true })).not.toBeChecked();
  await expect(page.getByRole("cell", { name: "Zürich", exact: true }).first()).toBeVisible();

  // Saying only what "x" means leaves every refusal unreadable, which must not be certified.
  await page.getByLabel("“x” means").selectOption("Bought");
  await press(page, "Import");
  await expect(page.getByText("This log cannot be certified")).toBeVisible();
  await expect(link(page, "Issue a certificate")).toHaveCount(0);
  await look(page, "blocked", { dark: true });

  await link(page, "Change the answers or the file").click();
  await page.getByLabel("A blank in Sold? means").selectOption("Did not buy");
  await look(page, "wizard");
  await look(page, "wizard-phone", { phone: true, dark: true });
  await press(page, "Import");
  await expect(page.getByText("1,499 offers at prices from €24.00 to €36.00")).toBeVisible();
  await expect(page.getByRole("row", { name: /Basket value is not a number 1 704 "see note"/ })).toBeVisible();
  const [download] = await Promise.all([page.waitForEvent("download"), link(page, "Download rejected rows").click()]);
  expect(readFileSync(await download.path(), "utf8")).toContain("customer-701");
  await look(page, "log");

  await page.getByLabel("Category value").fill("Zürich");
  await press(page, "Apply");
  await expect(page).toHaveURL(/level=Z/);
  await expect(page.getByRole("table", { name: "Propensity records" })).toContainText("zürich");
  await expect(page.getByRole("table", { name: "Propensity records" })).not.toContainText("north");
  await link(page, "Issue a certificate").click();
  await press(page, "Issue certificate");
  await expect(page.getByText(/97.5% confidence/).first()).toBeVisible();
  await page.goto(`${site.url}/products/cafe-plan`);
  await expect(page.getByText("Next: launch")).toBeVisible();
});

test("a control that needs the page's scripts takes no input before they have loaded", async ({ page }) => {
  await signIn(page, site.url, site.seeded.manager);
  let deliver;
  const delivered = new Promise((resolve) => (deliver = resolve));
  await page.route("**/_next/static/**/*.js", (route) => delivered.then(() => route.continue()));
  await page.goto(`${site.url}/products/new`, { waitUntil: "commit" });
  await expect(page.getByLabel("Name")).toBeDisabled();
  await expect(page.getByLabel("Offers a day")).toBeEnabled();
  deliver();
  await page.getByLabel("Name").fill("Slow line");
  await expect(page.getByLabel("Key")).toHaveValue("slow-line");
});

test("a product manager classes a feature, and versions and exports the policy", async ({ page }) => {
  await signIn(page, site.url, site.seeded.manager, "/products/cafe-plan");
  await press(page, "Change the class of Region");
  await page.getByLabel("Market").check();
  await press(page, "Save");
  await expect(page.getByRole("row", { name: /^Region Category Market/ })).toBeVisible();
  await look(page, "overview");

  await link(page, "Policies").click();
  await link(page, "New version").click();
  await page.getByLabel("Planned share 1").fill("15");
  await press(page, "Save as a new version");
  await expect(page.getByText("The probabilities add up to 1.05, not 1")).toBeVisible();
  await page.getByLabel("People or rules chose").check();
  await page.getByLabel("A price for each group").check();
  await expect(page.getByLabel("Make this the product's baseline")).toBeVisible();
  await look(page, "policy-editor");
  await page.getByLabel("One price for everyone").check();
  await press(page, "Save as a new version");
  await expect(page.getByText("Logging policy, version 3")).toBeVisible();
  await look(page, "policy");
  const [download] = await Promise.all([page.waitForEvent("download"), link(page, "Download").click()]);

  await page.goto(`${site.url}/products/new?from=policy`);
  await page.getByLabel("Name").fill("Second plan");
  await page.getByLabel("Logging policy file").setInputFiles(await download.path());
  await press(page, "Create product");
  await link(page, "Import a log").click();
  const header = ["Customer No", "Date", "Region", "Basket value", "Offer price", "Sold?"];
  const rows = offers.map((offer) => [
    offer.customer,
    new Date(offer.offered_at),
    offer.region,
    offer.basket,
    offer.price,
    offer.bought ? "x" : null,
  ]);
  await upload(
    page,
    "offers.xlsx",
    await workbook({ "Read me": [["Offers are on the next sheet"]], Offers: [header, ...rows] }),
  );
  await expect(page.getByText("The file fits the product's logging policy, version 1")).toBeVisible();
  await press(page, "Import");
  await expect(page.getByText("1,500 offers at prices")).toBeVisible();
});

test("an approver can read products and logs, but neither change them nor see into rejected rows", async ({ page }) => {
  await signIn(page, site.url, site.seeded.approver, "/products");
  await expect(page.getByRole("row", { name: /Café plan.*Certified/ })).toBeVisible();
  await expect(link(page, "New product")).toHaveCount(0);
  await look(page, "products");
  await page.goto(`${site.url}/products/cafe-plan/logs`);
  await expect(page.getByText("Blocked")).toBeVisible();
  await look(page, "logs-phone", { phone: true });
  await link(page, "Spring test (final).csv").first().click();
  await expect(page.getByText("Basket value is not a number")).toBeVisible();
  await expect(page.getByText("see note")).toHaveCount(0);
});
