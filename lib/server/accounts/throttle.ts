import { MINUTE_MS } from "@/lib/durations";
import { Refusal } from "@/lib/refusal";
import { now, nowDate } from "../clock";
import { db, sql } from "../db/client";
import { secretFor } from "../secrets";

const THROTTLE_WINDOW_MS = 15 * MINUTE_MS;

/** The tight limit is for an account and an address together, so one stranger cannot lock a person out. */
const GUESS_LIMITS = { pair: 5, address: 50, account: 100 };

const COUNT = `
  INSERT INTO sign_in_counters (name, attempts, expires_at) VALUES ($1, 1, $2)
  ON CONFLICT (name) DO UPDATE SET attempts = sign_in_counters.attempts + 1 RETURNING attempts`;

const accountName = (account: string) => secretFor(`guess-account:${account}`);

/** Someone who has just reset a forgotten password has usually spent their guesses. */
export async function forgetGuesses(account: string): Promise<void> {
  await db().signInCounter.deleteMany({ where: { name: { startsWith: accountName(account) } } });
}

/** Runs a password check, which gives null when wrong. It is counted first, so guesses made at once cannot outrun it. */
export async function throttled<Result>(
  account: string,
  address: string,
  check: () => Promise<Result | null>,
): Promise<Result | null> {
  const addressName = secretFor(`guess-address:${address}`);
  const [pair, ...shared] = [
    { name: accountName(account) + addressName, limit: GUESS_LIMITS.pair },
    { name: addressName, limit: GUESS_LIMITS.address },
    { name: accountName(account), limit: GUESS_LIMITS.account },
  ];
  await db().signInCounter.deleteMany({ where: { expiresAt: { lte: nowDate() } } });
  for (const { name, limit } of [pair, ...shared]) {
    const [{ attempts }] = await sql<{ attempts: number }>(COUNT, [name, new Date(now() + THROTTLE_WINDOW_MS)]);
    if (attempts > limit) throw new Refusal("rate-limited", "Too many attempts. Try again in 15 minutes");
  }
  const result = await check();
  if (result === null) return null;
  await db().signInCounter.deleteMany({ where: { name: pair.name } });
  for (const { name } of shared)
    await db().signInCounter.updateMany({ where: { name }, data: { attempts: { decrement: 1 } } });
  return result;
}
