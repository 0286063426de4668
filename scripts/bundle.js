import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "esbuild";

const { outputFiles } = await build({
  entryPoints: {
    cli: "lib/cli/main.ts",
    worker: "lib/server/workers/worker.ts",
    database: "lib/server/db/embedded-process.ts",
  },
  outdir: "dist",
  chunkNames: "chunks/[name]-[hash]",
  bundle: true,
  splitting: true,
  packages: "external",
  platform: "node",
  format: "esm",
  target: "node20",
  logLevel: "warning",
  write: false,
});

// An unchanged file is left alone, so that one suite can bundle while another runs from the same folder.
mkdirSync("dist/chunks", { recursive: true });
const outdated = new Set(readdirSync("dist/chunks").map((name) => resolve("dist/chunks", name)));
for (const { path, text } of outputFiles) {
  outdated.delete(path);
  if (!existsSync(path) || readFileSync(path, "utf8") !== text)
    writeFileSync(path, text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
}
for (const path of outdated) rmSync(path);
