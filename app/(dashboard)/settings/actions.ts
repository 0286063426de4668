"use server";

import { formAction } from "@/app/_server/form-action";
import { currentSession } from "@/app/_server/require-actor";
import { renameSchema, renameSelf } from "@/lib/server/accounts/change-user";
import { changePassword, passwordChangeSchema } from "@/lib/server/accounts/set-password";

export const saveName = formAction("view", renameSchema, async (actor, input) => {
  await renameSelf(actor, input);
  return { notice: "Your name is saved." };
});

export const savePassword = formAction("view", passwordChangeSchema, async (actor, input) => {
  await changePassword(actor, { ...input, keepSessionId: (await currentSession())?.id });
  return { notice: "Your password is changed, and every other browser is signed out." };
});
