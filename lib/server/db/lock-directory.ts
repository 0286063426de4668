import { join } from "node:path";
import lockfile from "proper-lockfile";
import { Refusal } from "@/lib/refusal";

const STALE_MS = 3_000;

/** Waits long enough for a killed owner's lock to go stale. Returns how to release it. */
export async function lockDirectory(directory: string, name: string): Promise<() => Promise<void>> {
  const retries = { retries: 30, factor: 1, minTimeout: STALE_MS / 15 };
  try {
    return await lockfile.lock(join(directory, name), { realpath: false, stale: STALE_MS, update: 1_000, retries });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ELOCKED") throw error;
    throw new Refusal(
      "conflict",
      `Another Floorline is using ${directory}. Stop it, or set FLOORLINE_DATA to another folder`,
    );
  }
}
