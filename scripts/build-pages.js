import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

// Turbopack's output depends on symlinks, which `npm pack` drops.
const next = fileURLToPath(import.meta.resolve("next/dist/bin/next"));
const env = { ...process.env, NEXT_TELEMETRY_DISABLED: "1" };
execFileSync(process.execPath, [next, "build", "--webpack"], { env, stdio: "inherit" });
