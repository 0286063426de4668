import { expect, test, type Page } from "@playwright/test";
import { expectAccessible, screenshot, signIn } from "./support/browser";
import { press } from "./support/buttons";
import { useServer } from "./support/installation";

const site = useServer();
const admin = { email: "admin@example.com", password: "quiet harbour lantern" };
const approver = { email: "approver@example.com", password: "seven copper kettles" };
const NO_JOB = "/api/v1/jobs/00000000-0000-4000-8000-000000000000";

test.describe.configure({ mode: "serial" });

const statusWith = async (headers: Record<string, string>) => (await fetch(site.url + NO_JOB, { headers })).status;
const rowOf = (page: Page, text: string) => page.getByRole("row").filter({ hasText: text });

async function takeRevealed(page: Page, label: string): Promise<string> {
  const value = await page.getByRole("group", { name: label, exact: true }).innerText();
  await press(page, "Done");
  return value;
}

async function followLink(page: Page, link: string, password: string, button: string) {
  await page.goto(link);
  await page.getByLabel("New password").fill(password);
  await press(page, button);
  await page.waitForURL(`${site.url}/`);
}

test("the link in the terminal creates the first admin, once", async ({ page }) => {
  await page.goto(`${site.url}/settings`);
  await expect(page.getByText("There are no accounts yet")).toBeVisible();
  const link = /http:\S+\/welcome\/\w+/.exec(site.output())![0];
  await page.goto(link);
  await page.getByLabel("Name").fill("Admin");
  await page.getByLabel("Email").fill(admin.email);
  await page.getByLabel("New password").fill("short");
  await press(page, "Create admin");
  await expect(page.getByLabel("New password")).toHaveAccessibleDescription(/Use at least 12 characters/);
  await expect(page.getByLabel("New password")).toBeFocused();
  await expect(page.getByLabel("Email")).toHaveValue(admin.email);
  await expectAccessible(page);
  await screenshot(page, "first-admin");

  await page.getByLabel("New password").fill(admin.password);
  await press(page, "Create admin");
  await page.waitForURL(`${site.url}/`);
  await page.goto(link);
  await expect(page.getByRole("heading", { name: "This link no longer works" })).toBeVisible();
});

test("an admin invites, changes, resets and disables a person, each taking effect at once", async ({
  page,
  browser,
}) => {
  await signIn(page, site.url, admin, "/settings/people");
  await press(page, "Invite someone");
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Name").fill("Approver");
  await dialog.getByLabel("Email").fill(approver.email);
  await press(dialog, "Create link");
  await expect(dialog.getByText("Choose at least one role")).toBeVisible();
  await dialog.getByLabel("Approver").check();
  await expectAccessible(page);
  await screenshot(page, "invite");
  await press(dialog, "Create link");

  const theirs = await browser.newPage();
  await followLink(theirs, await takeRevealed(page, "One-time link"), approver.password, "Join");
  await expect(page.getByRole("button", { name: "Invite someone" })).toBeFocused();
  await theirs.goto(`${site.url}/settings/people`);
  await expect(theirs.getByRole("heading", { name: "No access" })).toBeVisible();
  await screenshot(theirs, "no-access");

  await press(rowOf(page, approver.email), "Roles");
  await dialog.getByLabel("Auditor").check();
  await press(dialog, "Save roles");
  await expect(rowOf(page, approver.email)).toContainText("Set through a link from Admin");
  await theirs.reload();
  await expect(theirs.getByRole("table", { name: "People" })).toBeVisible();
  await expect(theirs.getByRole("button", { name: "Invite someone" })).toHaveCount(0);
  await expectAccessible(page);
  await screenshot(page, "people");

  await press(rowOf(page, admin.email), "Disable");
  await press(dialog, "Disable");
  await expect(dialog.getByRole("alert")).toContainText("This is the last admin");
  await page.keyboard.press("Escape");

  await press(rowOf(page, approver.email), "Reset password");
  await press(dialog, "Create link");
  const afterReset = await browser.newPage();
  await followLink(afterReset, await takeRevealed(page, "One-time link"), "a different phrase", "Set password");
  await theirs.reload();
  await expect(theirs).toHaveURL(`${site.url}/sign-in?next=%2Fsettings%2Fpeople`);

  await afterReset.goto(`${site.url}/settings`);
  await afterReset.getByLabel("Name").fill("Someone else");
  await press(rowOf(page, approver.email), "Disable");
  await press(dialog, "Disable");
  await expect(rowOf(page, approver.email)).toContainText("Disabled");
  await press(afterReset, "Save name");
  await expect(afterReset.getByText("You are signed out")).toBeVisible();
  await expect(afterReset.getByLabel("Name")).toHaveValue("Someone else");
});

test("a key is shown once, does only what it is scoped to, and stops when revoked", async ({ page }) => {
  await signIn(page, site.url, admin, "/settings/keys");
  await expect(page.getByText("No API keys yet")).toBeVisible();
  await press(page, "Create key");
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Name").fill("<b>Checkout</b>");
  await press(dialog, "Create key");
  const key = await takeRevealed(page, "API key");
  expect(await statusWith({ authorization: `Bearer ${key}` })).toBe(403);

  await page.reload();
  await expectAccessible(page);
  expect(await page.content()).not.toContain(key);
  await screenshot(page, "keys", { dark: true });
  await press(rowOf(page, "<b>Checkout</b>"), "Revoke");
  await press(dialog, "Revoke key");
  await expect(rowOf(page, "Checkout")).toContainText("Revoked");
  expect(await statusWith({ authorization: `Bearer ${key}` })).toBe(401);
  for (const secret of [key, admin.password]) expect(site.output()).not.toContain(secret);
});

test("pages run under a strict content security policy, with a cookie that dies at sign-out", async ({ page }) => {
  const blocked: string[] = [];
  page.on("console", (message) => /Content Security Policy/.test(message.text()) && blocked.push(message.text()));
  await signIn(page, site.url, admin, "/settings");
  const policyOf = async () => (await page.reload())!.headers()["content-security-policy"];
  const policy = await policyOf();
  expect(policy).toMatch(/script-src 'nonce-[^']+' 'strict-dynamic'/);
  expect(policy).toContain("frame-ancestors 'none'");
  expect(await policyOf()).not.toBe(policy);

  const cookie = (await page.context().cookies()).find(({ name }) => name.startsWith("floorline-"))!;
  expect(cookie).toMatchObject({ httpOnly: true, sameSite: "Lax" });
  const copied = { cookie: `${cookie.name}=${cookie.value}` };
  expect(await statusWith(copied)).toBe(404);
  await press(page, "Sign out");
  await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();
  expect(await statusWith(copied)).toBe(401);
  expect(blocked).toEqual([]);
});

test("the shell follows the viewer's zone, theme and screen", async ({ browser }) => {
  const viewport = { width: 390, height: 844 };
  const page = await (
    await browser.newContext({ viewport, timezoneId: "America/Los_Angeles", colorScheme: "dark" })
  ).newPage();
  await signIn(page, site.url, admin, "/settings/people");
  await expect(rowOf(page, admin.email)).toContainText(/P[SD]T/);
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
  await expectAccessible(page);

  await expect(page.getByRole("navigation", { name: "Main" })).toBeHidden();
  await press(page, "Menu");
  await press(page, "Light theme");
  await screenshot(page, "phone-menu");
  await page.getByRole("navigation", { name: "Main" }).getByRole("link", { name: "Settings" }).click();
  await expect(page.getByLabel("Current password")).toBeVisible();
  await expect(page.getByRole("navigation", { name: "Main" })).toBeHidden();
  await page.emulateMedia({ colorScheme: "dark" });
  await page.reload();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "light");
  await expectAccessible(page);
  await screenshot(page, "account-phone");

  await page.goto(`${site.url}/no-such-page`);
  await expect(page.getByRole("heading", { name: "Not found" })).toBeVisible();
});

test("a password change signs out other browsers, and guessing is throttled", async ({ page, browser }) => {
  const other = await browser.newPage();
  await signIn(other, site.url, admin, "/settings");
  await signIn(page, site.url, admin, "/settings");
  await page.getByLabel("Current password").fill(admin.password);
  await page.getByLabel("New password").fill("a fresh set of words");
  await press(page, "Change password");
  await expect(page.getByText("Your password is changed")).toBeVisible();
  await screenshot(page, "account");
  await page.reload();
  await expect(page.getByLabel("Current password")).toBeVisible();

  await other.reload();
  await other.getByLabel("Email").fill(admin.email);
  await other.getByLabel("Password").fill(admin.password);
  for (const message of [...Array(5).fill("do not match an account"), "Too many attempts"]) {
    const answered = other.waitForResponse(/callback\/credentials/);
    await press(other, "Sign in");
    await answered;
    await expect(other.getByText(message)).toBeVisible();
  }
});
