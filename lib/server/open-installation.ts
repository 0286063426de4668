import { openDatabase } from "./db/open-database";
import { checkSecretMatchesDatabase } from "./secrets";
import { forgetSingletons } from "./singleton";
import { closeWorkers } from "./workers/run-task";

/** Makes every server function usable, with no HTTP and no background work. Returns how to close it all. */
export async function openInstallation(): Promise<() => Promise<void>> {
  const closeDatabase = await openDatabase();
  const close = async () => {
    await closeWorkers();
    await closeDatabase();
    forgetSingletons();
  };
  try {
    await checkSecretMatchesDatabase();
  } catch (error) {
    await close();
    throw error;
  }
  return close;
}
