"use server";

import { formAction } from "@/app/_server/form-action";
import { startStudy } from "@/lib/server/studies/start-study";
import { studySettingsSchema } from "@/lib/simulate/studies/settings";

export const runStudy = formAction("studies.run", studySettingsSchema, async (actor, settings) => ({
  redirectTo: `/studies/${await startStudy(actor, settings)}`,
}));
