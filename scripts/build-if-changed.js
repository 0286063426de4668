import { execSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

// npm runs `prepare` twice for a git URL, and again for `npx floorline` in a checkout, whose server may be running.
const STAMP = ".next/built-from";
const OUTPUTS = [STAMP, "dist/cli.js", "dist/client/index.js", "lib/server/db/generated"];
// A policy file or a script that someone saves in the checkout is no reason to build.
const ROOT_SOURCES = /^(package(-lock)?|tsconfig|proxy|instrumentation|(next|postcss|prisma|tailwind)\.config)\.\w+$/;

const within = (folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
const sources = [
  ...readdirSync(".").filter((name) => ROOT_SOURCES.test(name)),
  ...["app", "lib", "prisma"].flatMap(within),
]
  .filter((path) => !/^lib.server.db.generated/.test(path) && statSync(path).isFile())
  .sort();
const fingerprint = sources
  .reduce((hash, path) => hash.update(path).update(readFileSync(path)), createHash("sha256"))
  .digest("hex");

if (!OUTPUTS.every(existsSync) || readFileSync(STAMP, "utf8") !== fingerprint) {
  execSync("npm run build", { stdio: "inherit" });
  writeFileSync(STAMP, fingerprint);
}
