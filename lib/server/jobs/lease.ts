import { logger } from "../logger";

/** Work whose owner has been silent for this long is taken over. Leases go by the database's clock. */
export const LEASE_END = "clock_timestamp() + interval '10 seconds'";
const RENEW_EVERY_MS = 500;

export async function whileRenewing<Result>(
  renew: () => Promise<unknown>,
  work: () => Promise<Result>,
): Promise<Result> {
  let renewal: Promise<unknown> | null = null;
  const timer = setInterval(() => {
    renewal ??= renew()
      .catch((error) => logger().warn({ error }, "A lease was not renewed"))
      .finally(() => (renewal = null));
  }, RENEW_EVERY_MS);
  try {
    return await work();
  } finally {
    clearInterval(timer);
    await renewal;
  }
}
