import { readFile } from "node:fs/promises";
import { expect, test } from "@playwright/test";
import { DAY_MS } from "@/lib/durations";
import { makeUser } from "@/test/support/accounts";
import { requestedLaunch } from "@/test/support/launches";
import { expectAccessible, screenshot, signIn } from "./support/browser";
import { press } from "./support/buttons";
import { useServer } from "./support/installation";

const site = useServer(async () => {
  const { approver, launch } = await requestedLaunch({ rows: 4_000, offersPerDay: 2_000, windowMs: DAY_MS });
  return { approver, launchId: launch.id, auditor: await makeUser(["auditor"]) };
});

test("an approver runs a study, reads its charts and downloads them; an auditor can only read", async ({ page }) => {
  await signIn(page, site.url, site.seeded.approver, "/studies");
  await expect(page.getByText("No studies yet")).toBeVisible();
  await screenshot(page, "studies-empty");

  await page.getByRole("region", { name: "Safety gate" }).getByRole("button", { name: "Set up" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Learner").selectOption("classic");
  await dialog.getByLabel("Live quotes").fill("5");
  await press(dialog, "Run study");
  await expect(dialog.getByText("Choose from 1,000 to 100,000")).toBeVisible();
  await screenshot(page, "study-dialog");
  await dialog.getByLabel("Live quotes").fill("2000");
  await dialog.getByLabel("Runs to average").fill("2");
  await press(dialog, "Run study");

  const finding = /the floor broke in 100% of runs under the paper’s rule and 0% with the reserve/;
  await expect(page.getByText(finding)).toBeVisible();
  await expect(
    page
      .getByRole("img", { name: /^Forced baseline plays/ })
      .locator(".recharts-line-curve")
      .first(),
  ).toBeAttached();
  await expectAccessible(page);
  await screenshot(page, "study");
  await screenshot(page, "study-phone", { dark: true, phone: true });

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Download CSV" }).click(),
  ]);
  expect(download.suggestedFilename()).toBe("wrapper-textbook.csv");
  expect(await readFile(await download.path(), "utf8")).toContain("Forced baseline plays,With the reserve,Slack β,5%,");

  await signIn(page, site.url, site.seeded.auditor, "/studies");
  await expect(page.getByRole("table", { name: "Studies" }).getByText(finding)).toBeVisible();
  await expect(page.getByRole("button", { name: "Set up" })).toHaveCount(0);
  await expectAccessible(page);
});

test("the what-if follows β, ε and the allowance, and its remedy works", async ({ page }) => {
  await signIn(page, site.url, site.seeded.approver, `/launches/${site.seeded.launchId}/what-if`);
  const simulated = () => expect(page.getByText("Rests on the model")).toBeVisible();
  await simulated();
  await expect(page.getByText("if demand is as fitted")).toBeVisible();
  await expectAccessible(page);
  await screenshot(page, "what-if");

  await page.getByLabel("Step ε").fill("0");
  await expect(page.getByText("The step must be an amount of money above zero")).toBeVisible();
  await page.getByLabel("Step ε").fill("2");
  await expect(page.getByText("7 rungs", { exact: true })).toBeVisible();

  await page.getByLabel("Slack β").fill("1");
  await page.getByLabel("Allowance", { exact: true }).fill("1");
  await expect(page.getByText("There is no promise with an allowance below")).toBeVisible();
  await simulated();
  await expect(page.getByText("The gate would hold the learner back")).toBeVisible();
  await screenshot(page, "what-if-phone", { dark: true, phone: true });

  await press(page, "Raise the allowance");
  await expect(page.getByText("The gate would hold the learner back")).toBeHidden();
  await expect(page.getByText(/confidence, revenue stays above/)).toBeVisible();
});
