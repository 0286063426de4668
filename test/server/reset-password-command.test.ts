import { spawnSync } from "node:child_process";
import { expect, onTestFinished, test } from "vitest";
import { describeLink } from "@/lib/server/accounts/queries";
import { openInstallation } from "@/lib/server/open-installation";
import { eventsAbout, makeUser, tokenOf } from "../support/accounts";
import { createInstallation } from "../support/database";

test("floorline reset-password prints a working link, and leaves an event", async () => {
  const { env, remove } = await createInstallation();
  onTestFinished(remove);
  Object.assign(process.env, env);
  const whileOpen = async (work) => {
    const close = await openInstallation();
    return work().finally(close);
  };
  const run = (email) => spawnSync(process.execPath, ["dist/cli.js", "reset-password", email], { encoding: "utf8" });

  const { id, email } = await whileOpen(() => makeUser());
  expect(run("nobody@example.com")).toMatchObject({ status: 1, stderr: "floorline: There is no such account\n" });
  const { stdout } = run(email.toUpperCase());
  await whileOpen(async () => {
    expect(await describeLink(tokenOf(stdout.trim()))).toEqual({ purpose: "reset", email });
    expect((await eventsAbout(`user:${id}`)).at(-1)).toMatchObject({
      type: "user.link-issued",
      actor: { kind: "system" },
    });
  });
});
