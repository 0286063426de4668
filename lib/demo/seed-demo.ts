import { randomBytes } from "node:crypto";
import { HOUR_MS } from "@/lib/durations";
import { leastAllowanceMinor } from "@/lib/engine/reserve";
import { floorOf } from "@/lib/policy/exposure";
import { signCheckpoints } from "@/lib/server/audit/sign-checkpoints";
import { atTime, now } from "@/lib/server/clock";
import { db } from "@/lib/server/db/client";
import { rampLaunch } from "@/lib/server/launches/ramp-launch";
import { requestLaunch } from "@/lib/server/launches/request-launch";
import { reviseLaunch } from "@/lib/server/launches/revise-launch";
import { startStudy } from "@/lib/server/studies/start-study";
import { tidyEmbeddedDatabase } from "@/lib/server/upkeep/tidy-embedded-database";
import { BLOCKED, HEALTHY, HELD, IN_REVIEW } from "./catalogue";
import { approveAndStart, certifySimulated, createStaff, launchSimulated, type Staff } from "./launch-product";
import { catchUp, hourlyTraffic } from "./replay-traffic";

const HISTORY_HOURS = 7 * 24;
const RAMP_AT_HOURS = [12, 24];
const HELD_FROM_HOUR = 72;
/** Close enough together that the audit trail shows one long forced episode. */
const HELD_BATCHES_AN_HOUR = 5;
const TIDY_EVERY_HOURS = 24;

export interface DemoAccess {
  password: string;
  key: string;
}

/** Plays a week through the same commands that people and checkouts use. Only the clock and the shoppers are made up. */
export async function seedDemo(progress: (share: number) => void): Promise<DemoAccess> {
  const startMs = now() - HISTORY_HOURS * HOUR_MS;
  const password = randomBytes(9).toString("base64url");
  await db().setting.create({ data: { name: "demo", value: "true" } });
  const { staff, key } = await atTime(startMs - HOUR_MS, () => createStaff(password));
  const choices = {
    lowestMinor: 2_999,
    highestMinor: 5_899,
    stepMinor: 100,
    ramp: [0, 0.5, 1],
    holdoutShare: 0.1,
    liftPeriodMs: 12 * HOUR_MS,
  };
  const healthy = await atTime(startMs - HOUR_MS / 2, () => launchSimulated(staff, HEALTHY, choices));

  const traffic = [hourlyTraffic(HEALTHY)];
  for (let hour = 0; hour < HISTORY_HOURS; hour++) {
    await atTime(startMs + hour * HOUR_MS, async () => {
      await catchUp();
      if (hour % TIDY_EVERY_HOURS === 0) await tidyEmbeddedDatabase();
      if (RAMP_AT_HOURS.includes(hour)) await rampLaunch(staff.manager, { launchId: healthy.id });
      if (hour === HELD_FROM_HOUR) {
        await launchOnLeastAllowance(staff);
        traffic.push(hourlyTraffic(HELD, HELD_BATCHES_AN_HOUR));
      }
      for (const serveHour of traffic) await serveHour();
    });
    progress(hour / HISTORY_HOURS);
  }

  await requestLaunch(staff.manager, {
    certificateId: await certifySimulated(staff, BLOCKED),
    featureNames: BLOCKED.features.map((feature) => feature.name),
    note: "Uses every column in the log.",
  });
  const note = "The log suggests that heavy, distant parcels are priced too low and the rest too high.";
  await requestLaunch(staff.manager, { certificateId: await certifySimulated(staff, IN_REVIEW), note });
  await catchUp();
  await signCheckpoints();
  // It runs once the server is up, so that seeding does not wait for it.
  await startStudy(staff.manager, { kind: "warm-start" });
  return { password, key };
}

async function launchOnLeastAllowance(staff: Staff): Promise<void> {
  const certificateId = await certifySimulated(staff, HELD);
  const { id, revision } = await requestLaunch(staff.manager, { certificateId, beta: 0.01, ramp: [1] });
  const allowanceMinor = leastAllowanceMinor(floorOf(revision.terms));
  const revised = await reviseLaunch(staff.manager, {
    launchId: id,
    allowanceMinor,
    note: "Put as little as possible at risk.",
  });
  await approveAndStart(staff, revised, "A slow start is accepted in return for the least money at risk.");
}
