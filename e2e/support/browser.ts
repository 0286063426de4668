import AxeBuilder from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";
import { press } from "./buttons";

/** Signs in through the form, in place of whoever was signed in, and lands on `path`. */
export async function signIn(page: Page, url: string, user: { email: string; password: string }, path = "/") {
  await page.goto("about:blank");
  await page.context().clearCookies();
  await page.goto(`${url}/sign-in?next=${encodeURIComponent(path)}`);
  await page.getByLabel("Email").fill(user.email);
  await page.getByLabel("Password").fill(user.password);
  await press(page, "Sign in");
  await page.waitForURL((address) => address.pathname !== "/sign-in");
}

const loaded = (page: Page) => expect(page.getByRole("status", { name: "Loading" })).toHaveCount(0);

/** Fails on a serious or critical axe violation, and on a page wider than its window. */
export async function expectAccessible(page: Page) {
  await loaded(page);
  await expect(page).toHaveTitle(/Floorline/);
  const { violations } = await new AxeBuilder({ page }).exclude("nextjs-portal").analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`))).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
}

/** Saves NAME.png under test-results/screens (or SCREENSHOTS), then restores the window. */
export async function screenshot(page: Page, name: string, { dark = false, phone = false } = {}) {
  const viewport = page.viewportSize()!;
  await page.emulateMedia({ colorScheme: dark ? "dark" : "light" });
  if (phone) await page.setViewportSize({ width: 390, height: 844 });
  await loaded(page);
  await page.evaluate(() => scrollTo(0, 0));
  const path = `${process.env.SCREENSHOTS ?? "test-results/screens"}/${name}.png`;
  await page.screenshot({ path, fullPage: true, animations: "disabled", caret: "initial" });
  await page.setViewportSize(viewport);
  await page.emulateMedia({ colorScheme: "light" });
}
