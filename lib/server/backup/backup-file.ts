import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { z } from "zod";
import { Refusal } from "@/lib/refusal";

/**
 * A backup is gzipped JSON lines: this header, then each table's rows in the header's order. A row is Postgres's own
 * text for it, which is exact for every type and the same on the embedded database and a server.
 */
export const headerSchema = z.object({
  format: z.literal("floorline-backup/1"),
  takenAtMs: z.int(),
  secretFingerprint: z.string(),
  migrations: z.array(z.string()),
  /** Where each serial column had got to, by its sequence's name. */
  sequences: z.record(z.string(), z.int()),
  tables: z.array(z.object({ name: z.string(), rows: z.int().min(0) })),
});
export type BackupHeader = z.infer<typeof headerSchema>;

/** Settings under which a row's text reads back as the same row on any server, however long that takes. */
export const PORTABLE_SETTINGS = `SET LOCAL DateStyle = ISO; SET LOCAL extra_float_digits = 3; SET LOCAL TimeZone = UTC;
  SET LOCAL bytea_output = hex; SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0`;

export const damaged = (file: string, cause: string) =>
  new Refusal("malformed", `${file} is not a whole Floorline backup (${cause}). Nothing was restored`);

/** Each line's value. Only reading to the end checks gzip's checksum. */
export async function* readBackupLines(file: string): AsyncGenerator<unknown> {
  const text = pipeline(createReadStream(file), createGunzip({ chunkSize: 2 ** 20 }), () => {}).setEncoding("utf8");
  let partial = "";
  try {
    for await (const chunk of text) {
      const lines = (chunk as string).split("\n");
      lines[0] = partial + lines[0];
      partial = lines.pop() as string;
      for (const line of lines) yield JSON.parse(line);
    }
  } catch (error) {
    if ("syscall" in (error as Error)) throw error;
    throw damaged(file, error instanceof SyntaxError ? "a line is not JSON" : (error as Error).message);
  }
}
