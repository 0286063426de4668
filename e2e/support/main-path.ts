import { expect, test, type Page } from "@playwright/test";
import { callApi } from "@/test/support/use-api";
import { expectAccessible, screenshot, signIn } from "./browser";
import { button, press } from "./buttons";
import { submitDialog } from "./dialog";

const person = (role: string) => ({ email: `${role}@example.com`, password: "quiet harbour lantern" });

interface Story {
  name: string;
  policyFile: unknown;
  logFile: unknown;
  rows: string;
  certified: RegExp;
  /** Gates that this log is expected to fail, by title. */
  waivers: RegExp[];
  step: string;
  /** The features of the nth shopper. */
  shopper: (number: number) => object;
}

/** From an empty installation to an explained price, with nothing but the screens and the API. */
export async function walkMainPath(page: Page, site: { url: string; output: () => string }, story: Story) {
  const link = (name: string) => page.getByRole("link", { name, exact: true }).first();
  const here = () => new URL(page.url()).pathname;
  const expectState = (state: string) => expect(page.locator("main header")).toContainText(state);
  const look = (name: string) => expectAccessible(page).then(() => screenshot(page, `${story.name}-${name}`));
  const takeRevealed = async (name: string) => {
    const value = await page.getByRole("group", { name, exact: true }).innerText();
    await press(page, "Done");
    return value;
  };
  const setPassword = async (submit: string) => {
    await page.getByLabel("New password").fill(person("").password);
    await press(page, submit);
    await page.waitForURL(`${site.url}/`);
  };

  const key = await test.step("1. the first admin signs in, and invites the others", async () => {
    await page.goto(/http:\S+\/welcome\/\w+/.exec(site.output())![0]);
    await page.getByLabel("Name").fill("Admin");
    await page.getByLabel("Email").fill(person("admin").email);
    await setPassword("Create admin");
    await look("empty");

    await page.goto(`${site.url}/settings/keys`);
    await press(page, "Create key");
    await page.getByRole("dialog").getByLabel("Name").fill("Checkout");
    await page.getByRole("dialog").getByRole("button", { name: "Create key" }).click();
    const key = await takeRevealed("API key");

    await page.goto(`${site.url}/settings/people`);
    const invitations = [];
    for (const [role, label] of Object.entries({
      manager: "Product manager",
      approver: "Approver",
      auditor: "Auditor",
    })) {
      await press(page, "Invite someone");
      const dialog = page.getByRole("dialog");
      await dialog.getByLabel("Name").fill(label);
      await dialog.getByLabel("Email").fill(person(role).email);
      await dialog.getByRole("checkbox", { name: new RegExp(`^${label}`) }).check();
      await press(page, "Create link");
      invitations.push(await takeRevealed("One-time link"));
    }
    for (const invitation of invitations) {
      await page.context().clearCookies();
      await page.goto(invitation);
      await setPassword("Join");
    }
    return key;
  });

  await test.step("2. a product manager creates the product and imports its log", async () => {
    await signIn(page, site.url, person("manager"), "/products/new?from=policy");
    await page.getByLabel("Name", { exact: true }).fill(story.name);
    await page.getByLabel("Logging policy file").setInputFiles(story.policyFile);
    await page.getByLabel("Offers a day").fill("20000");
    await page.getByLabel("Time to decide").selectOption("60000");
    await press(page, "Create product");
    await link("Import a log").click();
    await page.getByLabel("Log file").setInputFiles(story.logFile);
    await button(page, "Import").click();
    await expect(page.getByRole("table", { name: "Propensity records" })).toBeVisible();
    await expect(page.getByText(story.rows).first()).toBeVisible();
    await look("log");
  });

  await test.step("3. a certificate is issued", async () => {
    await link("Issue a certificate").click();
    await press(page, "Issue certificate");
    await expect(page.getByText(story.certified)).toBeVisible();
    await look("certificate");
  });

  await test.step("4. a launch is requested, adjusted and approved by someone else, and started", async () => {
    await link("Request a launch").click();
    await page.getByLabel("Learner").selectOption("practical");
    await page.getByLabel("Ramp").fill("100");
    await page.getByLabel("Standing random prices", { exact: true }).fill("10");
    await press(page, "Request the launch");
    await expectState(story.waivers.length > 0 ? "Blocked by a gate" : "Awaiting review");
    await expect(page.getByText(/classic/i).first()).toBeVisible();
    await expect(page.getByRole("button", { name: /^(Approve|Start)/ })).toHaveCount(0);
    const launch = here();
    for (const title of story.waivers) {
      await expect(
        page.getByRole("listitem", { name: title }).getByRole("button", { name: "Ask for a waiver" }),
      ).toBeVisible();
      await submitDialog(page, "Ask for a waiver", "Send the request", {
        "Why this is acceptable": "The study randomized within these strata.",
      });
    }

    await signIn(page, site.url, person("approver"), launch);
    for (let left = story.waivers.length; left > 0; left--) await press(page, "Grant the waiver");
    await expectState("Awaiting review");
    await link("Set β and ε").click();
    await page.getByLabel("Slack β").fill("10");
    await page.getByLabel("Step ε").fill(story.step);
    await press(page, "Save as a new revision");
    await expect(page.getByText(/With 95% confidence/)).toContainText(/above \D+\d+\.\d{2,3} a customer/);
    await expect(page.getByRole("row", { name: /Slack β 5% 10%/ })).toBeVisible();
    await look("review");
    await submitDialog(page, "Approve", "Approve these terms");

    await signIn(page, site.url, person("manager"), launch);
    await submitDialog(page, "Accept", "Accept these terms");
    await submitDialog(page, "Start", "Start now");
    await expectState("Running");
  });

  const post = async (path: string, body: object) =>
    (await callApi(site.url, key, "POST", `/api/v1/${path}`, body)).body;
  const request = (number: number) => ({
    requestId: `r${number}`,
    product: story.name,
    customerId: `c${number}`,
    features: story.shopper(number),
  });
  const quotes = await test.step("5. checkout is served", async () => {
    const first = await post("quotes", request(0));
    expect(await post("quotes", request(0))).toEqual(first);
    expect(await post("quotes", { ...request(0), requestId: "second tab" })).toEqual(first);
    expect(await post("outcomes", { quoteId: first.id, bought: true })).toMatchObject({ status: "recorded" });
    const quotes = [first];
    // A rush that is more than the allowance covers, then a trickle whose sales keep the gate open.
    for (const size of [1_000, ...Array(20).fill(20)]) {
      const batch = Array.from({ length: size }, (_, at) => request(quotes.length + at));
      const { results } = await post("quotes/batch", { quotes: batch });
      const sold = results.filter((_, at) => at % 5 > 1);
      await post("outcomes/batch", { outcomes: sold.map((quote) => ({ quoteId: quote.id, bought: true })) });
      quotes.push(...results);
    }
    return quotes;
  });

  await test.step("6. the deployment is watched and stopped, and an auditor reads the trail", async () => {
    await page.goto(`${site.url}/deployments/${story.name}`);
    await expect(page.getByText(`from ${quotes.length.toLocaleString("en")} customers`).first()).toBeVisible();
    await expect(page.getByText(/Revenue is .* above the floor/)).toBeVisible();
    await look("deployment");
    await submitDialog(page, "Stop", "Stop now", { Reason: "The test is over." });
    expect(await post("quotes", request(-1))).toMatchObject({ reason: "stopped" });
    await link("Portfolio").click();
    await expect(
      link(`Stopped ${story.name}: Resume it or retire it Every customer gets the baseline price.`),
    ).toBeVisible();
    await look("portfolio");

    await signIn(page, site.url, person("auditor"), "/audit/quotes");
    await expect(page.getByRole("button", { name: /^Stop/ })).toHaveCount(0);
    for (const [reason, explanation] of Object.entries({ random: /at random/, forced: /reserve/ })) {
      const newest = quotes.findLast((quote) => quote.reason === reason);
      await page.goto(`${site.url}/audit/quotes`);
      await page.getByLabel("Reason").selectOption(reason);
      await press(page, "Apply");
      await expect(page.locator("tbody tr").first()).toContainText(newest.id);
      await link(newest.id).click();
      await expect(page.getByText("This customer was offered")).toContainText(newest.price.toFixed(2));
      await expect(page.getByText(explanation).first()).toBeVisible();
      await look(`${reason}-quote`);
    }
  });
}
