import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { staffEmail } from "@/lib/demo/launch-product";
import { sendLiveShoppers } from "@/lib/demo/live-shoppers";
import { seedDemo, type DemoAccess } from "@/lib/demo/seed-demo";
import { ROLE_LABELS, ROLES } from "@/lib/policy/roles";
import { config } from "@/lib/server/config";
import { lockDirectory } from "@/lib/server/db/lock-directory";
import { serveUntilSignalled } from "./serve-until-signalled";

export async function runDemo(options: { fresh: boolean; dev: boolean }): Promise<void> {
  const directory = resolve(".floorline-demo");
  // Written last, so a folder without it holds a demo that was interrupted.
  const accessFile = join(directory, "access.json");
  // The demo must never touch a real installation, whatever the environment says.
  Object.assign(process.env, { FLOORLINE_DATA: directory, DATABASE_URL: "", FLOORLINE_SECRET: "" });
  if (existsSync(directory) && (options.fresh || !existsSync(accessFile))) {
    const release = await lockDirectory(directory, "database");
    await release();
    rmSync(directory, { recursive: true });
  }

  await serveUntilSignalled(options, {
    async prepare() {
      if (existsSync(accessFile)) return;
      console.log("Simulating a week of history. This happens once.");
      const access = await seedDemo(showProgress);
      writeFileSync(accessFile, JSON.stringify(access), { mode: 0o600 });
    },
    async announce(url, stopping) {
      const { password, key }: DemoAccess = JSON.parse(readFileSync(accessFile, "utf8"));
      const signIns = ROLES.map(
        (role) => `  ${ROLE_LABELS[role].padEnd(16)} ${staffEmail(role).padEnd(22)} ${password}`,
      );
      console.log(["", "Sign in as:", ...signIns, `API key: ${key}`, "", `Floorline is running at ${url}`].join("\n"));
      const { host, port } = config();
      void sendLiveShoppers(`http://${host.includes(":") ? `[${host}]` : host}:${port}`, key, stopping);
    },
  });
}

function showProgress(share: number): void {
  if (process.stdout.isTTY) process.stdout.write(`${Math.round(share * 100)}%\r`);
}
