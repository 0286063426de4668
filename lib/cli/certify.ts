import type { Command } from "commander";

export interface CertifyFlags {
  policy: string;
  json: boolean;
  delta?: number;
  gamma?: number;
  weightCap?: number;
  recent?: string;
  rejected?: string;
}

export function addCertifyCommand(program: Command): void {
  program
    .command("certify")
    .description("Bound what a log's baseline earns an offer. Needs no database")
    .argument("<log>", "a CSV, TSV, xlsx, Parquet or JSON Lines file")
    .requiredOption("--policy <file>", "the logging policy, as JSON")
    .option("--json", "print the result as JSON, in major units", false)
    .option("--delta <chance>", "the bound is one-sided at level 1 − delta/2 (default: 0.05)", Number)
    .option("--gamma <factor>", "allow for propensities that are wrong by this factor", Number)
    .option("--weight-cap <weight>", "clip importance weights here", Number)
    .option("--recent <file>", "reweight the log to the features of these recent customers")
    .option("--rejected <file>", "write the rejected rows here, as CSV")
    .action(async (log: string, flags: CertifyFlags) => (await import("./certify-file")).certifyFile(log, flags));

  // Floorline starts this itself, to read a workbook or a Parquet file in a process of its own.
  program
    .command("read-sheet", { hidden: true })
    .action(async () => (await import("@/lib/server/logs/serve-sheet")).serveSheet());
}
