import { expect, type Page } from "@playwright/test";
import { press } from "./buttons";

/** Opens a dialog by its button, fills fields by label, submits it, and waits for it to close. */
export async function submitDialog(page: Page, trigger: string, submit: string, fields: Record<string, string> = {}) {
  await press(page, trigger);
  const dialog = page.getByRole("dialog");
  for (const [label, value] of Object.entries(fields)) await dialog.getByLabel(label).fill(value);
  await press(dialog, submit);
  await expect(dialog).toHaveCount(0);
}
