import type { Command } from "commander";
import { formatCount } from "@/lib/format";
import type { BackupHeader } from "@/lib/server/backup/backup-file";

const rowsIn = ({ tables }: BackupHeader) =>
  formatCount(
    tables.reduce((total, { rows }) => total + rows, 0),
    "row",
  );

export function addBackupCommands(program: Command): void {
  program
    .command("backup")
    .description("write the whole database to a file, for restoring to either kind of database")
    .argument("<file>", "a new file, such as floorline-backup.gz")
    .action(async (file: string) => {
      const { writeBackup } = await import("@/lib/server/backup/write-backup");
      const { config } = await import("@/lib/server/config");
      const header = await writeBackup(file);
      const secret = config().secret ? "FLOORLINE_SECRET" : `the file "secret" in ${config().dataDirectory}`;
      console.log(`Wrote ${rowsIn(header)} to ${file}. It holds customers' data, so keep it private.`);
      console.log(`Restoring it needs ${secret}, which is not in the backup. Keep a copy apart from it.`);
    });

  program
    .command("restore")
    .description("load a backup into an empty database")
    .argument("<file>", "a file from `floorline backup`")
    .action(async (file: string) => {
      const { restoreBackup } = await import("@/lib/server/backup/restore-backup");
      const header = await restoreBackup(file);
      console.log(`Restored ${rowsIn(header)} as they were at ${new Date(header.takenAtMs).toISOString()}.`);
      console.log(
        "Whatever the old installation did after that is undone: later checkpoints no longer match, later quote ids will\n" +
          "be given out again, and later stops, erasures and revoked keys must be repeated. See docs/operations.md.",
      );
    });
}
