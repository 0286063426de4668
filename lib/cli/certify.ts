import type { Command } from "commander";

export function addCertifyCommand(_program: Command): void {}
