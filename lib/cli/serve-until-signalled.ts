import { config } from "@/lib/server/config";
import { openInstallation } from "@/lib/server/open-installation";
import { startServer } from "@/lib/server/start-server";

interface Hooks {
  /** Runs with the database open, before any request or background work. */
  prepare?: () => Promise<void>;
  /** Runs once requests are being answered. The signal fires when draining begins. */
  announce: (url: string, stopping: AbortSignal) => Promise<void>;
}

/** On SIGTERM or Ctrl-C, answers what it has accepted, closes the database and exits. */
export async function serveUntilSignalled(options: { dev: boolean }, hooks: Hooks): Promise<never> {
  const close = await openInstallation();
  await hooks.prepare?.();
  const drain = await startServer(options);
  const stopping = new AbortController();
  const signalled = new Promise((resolve) => process.on("SIGTERM", resolve).on("SIGINT", resolve));
  await hooks.announce(config().publicUrl, stopping.signal);

  await signalled;
  stopping.abort();
  await drain();
  await close();
  process.exit(0);
}
