import { z } from "zod";
import { parseInput } from "@/lib/parse-input";
import { closedRefusal } from "@/lib/policy/launch-state";
import { reasonSchema } from "@/lib/policy/reason";
import { authorize, SYSTEM, type Actor } from "../accounts/actor";
import { nowDate } from "../clock";
import { db } from "../db/client";
import { governed } from "../streams/governance";
import { assessLaunch, assessLaunches, type AssessedLaunch } from "./assess-launches";
import { endLaunch, recordLaunch, refuseIf } from "./launch-events";

const inputSchema = z.object({ launchId: z.string(), reason: reasonSchema });

/** Works on any launch that has not started, approved or not, whatever its gates say. */
export async function withdrawLaunch(actor: Actor, input: z.input<typeof inputSchema>): Promise<AssessedLaunch> {
  authorize(actor, "launches.request");
  const { launchId, reason } = parseInput(inputSchema, input);
  return governed(actor, async (transaction, record) => {
    const launch = await assessLaunch(transaction, launchId);
    refuseIf(closedRefusal(launch.state));
    await endLaunch(
      transaction,
      launchId,
      "withdrawn",
      await recordLaunch(record, "withdrawn", launch, { reason }),
      reason,
    );
    return assessLaunch(transaction, launchId);
  });
}

/** Puts expiries on the record. Commands read the time themselves, so nothing depends on this having run. */
export async function expireLaunches(): Promise<void> {
  const due = { status: "open", expiresAt: { lte: nowDate() } };
  if ((await db().launch.count({ where: due })) === 0) return;
  await governed(SYSTEM, async (transaction, record) => {
    for (const launch of await assessLaunches(transaction, due, 100)) {
      await endLaunch(transaction, launch.id, "expired", await recordLaunch(record, "expired", launch), "");
    }
  });
}
