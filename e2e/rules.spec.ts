import { expect, test } from "@playwright/test";
import { makeKey, makeUser } from "@/test/support/accounts";
import { requestedLaunch, runningLaunch } from "@/test/support/launches";
import { expectAccessible, screenshot, signIn } from "./support/browser";
import { press } from "./support/buttons";
import { fetchQuote } from "./support/checkout";
import { submitDialog } from "./support/dialog";
import { useServer } from "./support/installation";

const site = useServer(async () => {
  const made = await runningLaunch({ name: "Annual plan", terms: { holdoutShare: 0 } });
  const steep = await requestedLaunch({ certified: made, people: made, terms: { beta: 0.2 } });
  const admin = await makeUser(["admin"]);
  return { ...made, admin, steep: steep.launch, key: (await makeKey(undefined, admin)).key };
});

test.use({ timezoneId: "Pacific/Auckland" });

const quote = (fields = {}) => fetchQuote(site, fields);

async function look(page, name: string) {
  await expectAccessible(page);
  await screenshot(page, `rules-${name}`);
}

test("a gate is waived by a second person, who can still object", async ({ page }) => {
  const { manager, approver, steep } = site.seeded;
  await signIn(page, site.url, manager, `/launches/${steep.id}`);
  await submitDialog(page, "Ask for a waiver", "Send the request", { "Why this is acceptable": "A short trial." });
  await signIn(page, site.url, approver, "/launches");
  await page.getByRole("link", { name: "Decide on a waiver" }).click();
  await press(page, "Grant the waiver");
  await expect(page.getByText("Waived by Approver")).toBeVisible();
  await submitDialog(page, "Object", "Send the objection", { "What must change": "Wait until the sale ends." });
  await expect(page.getByText("Only Approver can lift this")).toBeVisible();
  await look(page, "waived");
});

test("a custom rule is tried before it is saved, and a looser limit waits for a second person", async ({ page }) => {
  await signIn(page, site.url, site.seeded.admin, "/policy/edit");
  await page.getByLabel("Most slack").fill("25");
  await press(page, "Add a rule");
  const fields = {
    Name: "Starts in shadow",
    Remedy: "Make the first step 0.",
    Condition: "rmap[0] == 0.0",
    "Reason for": "Trials.",
  };
  for (const [label, value] of Object.entries(fields)) await page.getByLabel(label).fill(value);
  await press(page, "Try on past launches");
  await expect(page.getByText("Unknown variable: rmap")).toBeVisible();
  await look(page, "policy-edit");
  await page.getByLabel("Condition").fill("ramp[0] == 0.0");
  await press(page, "Try on past launches");
  await expect(page.getByRole("row", { name: /launch 1.*Starts in shadow/ })).toBeVisible();
  await look(page, "policy-trial");
  await press(page, "Send for approval");
  await expect(page.getByRole("button", { name: "Withdraw it" })).toBeVisible();
  await expect(page.getByRole("button", { name: "Approve the change" })).toHaveCount(0);

  await signIn(page, site.url, site.seeded.approver, "/policy");
  await look(page, "policy");
  await press(page, "Approve the change");
  await expect(page.locator("main header")).toContainText("Version 2");
});

test("a freeze caps prices until it is lifted, and its end is read in the browser's zone", async ({ page }) => {
  await signIn(page, site.url, site.seeded.approver, "/freezes");
  await submitDialog(page, "Freeze prices", "Freeze", {
    Price: "25",
    "Until (Pacific/Auckland)": "2099-01-15T09:00",
    Reason: "Storm",
  });
  await expect(page.locator("time[datetime='2099-01-14T20:00:00.000Z']")).toBeVisible();
  expect(await quote()).toMatchObject({ reason: "frozen", price: 25 });
  await look(page, "freezes");
  await submitDialog(page, "Lift", "Lift it", { Reason: "It has passed" });
  expect((await quote()).reason).not.toBe("frozen");
});

test("a notice rule and an opt-out give the baseline, and one button stops everything", async ({ page }) => {
  await signIn(page, site.url, site.seeded.admin, "/notices");
  await press(page, "Add a rule");
  await page.getByRole("dialog").getByLabel("Name").fill("California");
  await page.getByLabel("Places").fill("us-ca");
  await page.getByLabel("Give everyone there the baseline price").check();
  await look(page, "notice-dialog");
  await press(page, "Save the rule");
  await expect(page.getByRole("row", { name: /California/ })).toBeVisible();
  expect((await quote({ jurisdiction: "US-CA" })).reason).toBe("jurisdiction");

  await page.getByLabel("Customer id").fill("customer-9");
  await press(page, "Opt out");
  await expect(page.getByText("customer-9 is opted out")).toBeVisible();
  expect((await quote({ customerId: "customer-9" })).reason).toBe("opt-out");
  await look(page, "notices");

  await page.goto(`${site.url}/launches?view=all`);
  await submitDialog(page, "Stop all", "Stop all now", { Reason: "Incident" });
  expect((await quote()).reason).toBe("stopped");
  await look(page, "all-launches");
});
