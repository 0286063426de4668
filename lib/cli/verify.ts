import type { Command } from "commander";

export function addVerifyCommand(program: Command): void {
  program
    .command("verify")
    .description("check an export of the audit trail, with no database or network")
    .argument("<export>", "the JSON Lines export")
    .requiredOption("--key <file>", "a public key of the installation, from before or after any rotation")
    .option("--since <file>", "checkpoints kept from earlier, which the export must extend", append, [])
    .option("--json", "print the report as JSON", false)
    .action(async (file: string, options: { key: string; since: string[]; json: boolean }) => {
      const { verifyFile } = await import("./verify-file");
      await verifyFile(file, options);
    });
}

function append(file: string, files: string[]): string[] {
  return [...files, file];
}
