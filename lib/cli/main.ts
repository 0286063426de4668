#!/usr/bin/env node
import { fileURLToPath } from "node:url";
import { program } from "commander";
import { version } from "@/package.json";
import { isRefusal } from "@/lib/refusal";
import { addBackupCommands } from "./backup";
import { addCertifyCommand } from "./certify";
import { addDemoCommand } from "./demo";
import { addResetPasswordCommand } from "./reset-password";
import { addSimulateCommand } from "./simulate";
import { addStartCommand } from "./start";
import { addVerifyCommand } from "./verify";

process.env.FLOORLINE_ROOT = fileURLToPath(new URL("..", import.meta.url));

// Each command imports its work when it runs, so that none pays for loading the others.
program.name("floorline").description("Governance and audit for learned pricing").version(version);
addStartCommand(program);
addDemoCommand(program);
addCertifyCommand(program);
addSimulateCommand(program);
addVerifyCommand(program);
addBackupCommands(program);
addResetPasswordCommand(program);

try {
  await program.parseAsync();
} catch (error) {
  const isFileError = error instanceof Error && "syscall" in error;
  console.error(isRefusal(error) || isFileError ? `floorline: ${error.message}` : error);
  process.exit(1);
}
