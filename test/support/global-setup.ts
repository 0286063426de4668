import { execFileSync } from "node:child_process";

/** Workers, the embedded database and the command all run from the bundle. */
export default function setup() {
  execFileSync(process.execPath, ["scripts/bundle.js"], { stdio: "inherit" });
}
