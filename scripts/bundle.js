import { build } from "esbuild";

await build({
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
});
