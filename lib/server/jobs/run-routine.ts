import { isRefusal } from "@/lib/refusal";
import { sql } from "../db/client";
import { logger } from "../logger";
import { LEASE_END, whileRenewing } from "./lease";
import { ROUTINES } from "./registry";

/** Runs a routine unless it is not yet due or another instance has it. Returns how long until it is next worth asking. */
export async function runRoutineIfDue(name: string): Promise<number> {
  const { everyMs, run } = ROUTINES[name];
  const claimed = await sql(
    `INSERT INTO routines (name, leased_until) VALUES ($1, ${LEASE_END})
     ON CONFLICT (name) DO UPDATE SET leased_until = excluded.leased_until WHERE routines.leased_until <= clock_timestamp()
     RETURNING name`,
    [name],
  );
  if (claimed.length === 0) return Math.min(everyMs, 5_000);

  let failure: string | null = null;
  try {
    await whileRenewing(() => sql(`UPDATE routines SET leased_until = ${LEASE_END} WHERE name = $1`, [name]), run);
  } catch (error) {
    failure = isRefusal(error) ? error.message : "It failed. The server's log has the cause";
    logger().error({ error, routine: name }, "A routine failed");
  }
  const pauseMs = failure === null ? everyMs : Math.min(everyMs, 30_000);
  await sql(
    `UPDATE routines SET leased_until = clock_timestamp() + $2 * interval '1 millisecond', error = $3::text,
       succeeded_at = CASE WHEN $3::text IS NULL THEN clock_timestamp() ELSE succeeded_at END
     WHERE name = $1`,
    [name, pauseMs, failure],
  );
  return pauseMs + 5;
}
