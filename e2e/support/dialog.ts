import { expect, type Page } from "@playwright/test";

/** Opens a dialog by its button, fills fields by label, submits it, and waits for it to close. */
export async function submitDialog(page: Page, trigger: string, submit: string, fields: Record<string, string> = {}) {
  await page.getByRole("button", { name: trigger, exact: true }).click();
  const dialog = page.getByRole("dialog");
  for (const [label, value] of Object.entries(fields)) await dialog.getByLabel(label).fill(value);
  await dialog.getByRole("button", { name: submit, exact: true }).click();
  await expect(dialog).toHaveCount(0);
}
