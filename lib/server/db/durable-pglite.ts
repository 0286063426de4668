import fs from "node:fs";
import { PGlite } from "@electric-sql/pglite";

interface NodeFileSystem {
  lookupPath(path: string): { node: { stream_ops: { fsync?: (stream: { nfd?: number }) => number } } };
}

/** PGlite turns fsync off and its file system ignores the call. This turns it on and passes it to the disk. */
export async function openDurablePGlite(directory: string): Promise<PGlite> {
  if (!fs.existsSync(directory)) await initialise(directory);
  const settings = ["fsync=on", "wal_sync_method=fsync", "max_wal_size=256MB"].flatMap((setting) => ["-c", setting]);
  const defaults = PGlite.defaultStartParams.filter((parameter) => parameter !== "-F");
  const database = await PGlite.create(directory, { startParams: [...defaults, ...settings] });
  const fileSystem = database.Module.FS as unknown as NodeFileSystem;
  fileSystem.lookupPath("/pglite/data/PG_VERSION").node.stream_ops.fsync = (stream) => {
    if (stream.nfd !== undefined) fs.fsyncSync(stream.nfd);
    return 0;
  };
  return database;
}

/** Built aside and moved into place, so that an interrupted first start leaves no half-made database. */
async function initialise(directory: string): Promise<void> {
  const draft = `${directory}-new`;
  fs.rmSync(draft, { recursive: true, force: true });
  await (await PGlite.create(draft)).close();
  fs.renameSync(draft, directory);
}
