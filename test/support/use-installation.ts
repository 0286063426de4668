import { afterAll, beforeAll } from "vitest";
import { openInstallation } from "@/lib/server/open-installation";
import { createInstallation } from "./database";

/** Gives a test file its own empty installation, open in this process. Nothing runs in the background. */
export function useInstallation(extraEnv: Record<string, string> = {}) {
  let installation, close;
  beforeAll(async () => {
    installation = await createInstallation();
    Object.assign(process.env, installation.env, extraEnv);
    close = await openInstallation();
  });
  afterAll(async () => {
    await close?.();
    await installation?.remove();
  });
}
