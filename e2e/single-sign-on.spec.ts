import { expect, test, type Page } from "@playwright/test";
import { inviteUser } from "@/lib/server/accounts/invite-user";
import { freePort } from "@/scripts/free-port";
import { makeUser } from "@/test/support/accounts";
import { expectAccessible, screenshot } from "./support/browser";
import { press } from "./support/buttons";
import { identityProvider, OIDC_CLIENT } from "./support/identity-provider";
import { useServer } from "./support/installation";

const email = "approver@example.com";
const env: Record<string, string> = {};
let provider: ReturnType<typeof identityProvider>;

test.beforeAll(async () => {
  const port = await freePort();
  provider = identityProvider(await freePort(), `http://localhost:${port}`);
  await provider.start();
  Object.assign(env, {
    PORT: String(port),
    FLOORLINE_OIDC_ISSUER: provider.issuer,
    FLOORLINE_OIDC_CLIENT_ID: OIDC_CLIENT.client_id,
    FLOORLINE_OIDC_CLIENT_SECRET: OIDC_CLIENT.client_secret,
    FLOORLINE_OIDC_NAME: "Example ID",
  });
});
test.afterAll(() => provider.stop());

const site = useServer(async () => inviteUser(await makeUser(), { name: "Approver", email, roles: ["approver"] }), env);

async function signOn(page: Page, person: { sub: string; email: string; email_verified?: boolean }) {
  provider.state.person = { email_verified: true, ...person };
  await page.context().clearCookies();
  await page.goto(`${site.url}/sign-in?next=/settings`);
  await press(page, "Continue with Example ID");
}

test("only an invited person with a verified address gets in, and stays tied to their subject", async ({ page }) => {
  await signOn(page, { sub: "stranger", email: "stranger@example.com" });
  await expect(page.getByText("you have no account here")).toBeVisible();
  await expectAccessible(page);
  await screenshot(page, "sign-in-refused");

  await signOn(page, { sub: "unconfirmed", email, email_verified: false });
  await expect(page.getByText("did not confirm your email address")).toBeVisible();

  await signOn(page, { sub: "approver", email: "Approver@Example.com" });
  await expect(page).toHaveURL(`${site.url}/settings`);
  await expect(page.getByText("Single sign-on", { exact: true })).toBeVisible();
  await expect(page.getByLabel("Current password")).toHaveCount(0);

  await page.goto(site.url + new URL(site.seeded.link).pathname);
  await expect(page.getByRole("heading", { name: "This link no longer works" })).toBeVisible();

  await signOn(page, { sub: "successor", email });
  await expect(page.getByText("you have no account here")).toBeVisible();

  await signOn(page, { sub: "approver", email: "renamed@example.com" });
  await expect(page.getByText(email, { exact: true })).toBeVisible();
  expect(site.output()).not.toContain(OIDC_CLIENT.client_secret);
});
