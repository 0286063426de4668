import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

// Generating needs no schema engine. Naming any executable keeps Prisma from downloading one.
const env = { ...process.env, PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: "1" };
const prisma = fileURLToPath(import.meta.resolve("prisma/build/index.js"));
execFileSync(process.execPath, [prisma, "generate", "--no-hints"], { env, stdio: "inherit" });
