import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";

/** Workers, the embedded database and the command all run from the bundle. */
export default function setup() {
  if (!existsSync("lib/server/db/generated")) execFileSync(process.execPath, ["scripts/generate-client.js"]);
  execFileSync(process.execPath, ["scripts/bundle.js"], { stdio: "inherit" });
}
