import { freezeAt } from "@/lib/engine/restrictions";
import { now } from "../clock";
import { sql } from "../db/client";
import { submit } from "../serving/queue";
import { singleton } from "../singleton";
import { listDeployments } from "./queries";

const SPAN = 5_000;

/** Requotes the open quotes that a freeze has capped. Until it reaches one, asking for that quote does the same. */
export async function voidFrozenQuotes(): Promise<void> {
  // No quote above a cap is made while it is in force, so one sweep for each is enough.
  const swept = singleton("swept-freezes", () => new Map<number, string>());
  for (const { streamId, counters, restrictions } of await listDeployments()) {
    const freeze = freezeAt(restrictions.freezes, now());
    const sweep = `${counters.restrictedSeq}:${freeze?.priceMinor}`;
    if (freeze && swept.get(streamId) !== sweep) {
      for (let after = counters.settledThrough; after < counters.events; after += SPAN) {
        const capped = await sql<{ seq: number }>(
          `SELECT seq FROM quotes WHERE stream_id = $1 AND seq > $2 AND seq <= $2 + ${SPAN}
             AND price_minor > $3 AND replaced_by IS NULL AND closes_at_ms > $4`,
          [streamId, after, freeze.priceMinor, now()],
        );
        if (capped.length > 0)
          await submit(
            streamId,
            capped.map(({ seq }) => ({ type: "look-up", seq })),
          );
      }
    }
    swept.set(streamId, sweep);
  }
}
