"use server";

import { fromZonedTime } from "date-fns-tz";
import { z } from "zod";
import { formAction } from "@/app/_server/form-action";
import { timeZoneSchema } from "@/lib/day-range";
import { reasonSchema } from "@/lib/policy/reason";
import { acknowledgeAlert } from "@/lib/server/monitoring/acknowledge-alert";
import { excludeWindow } from "@/lib/server/monitoring/exclude-window";
import { chooseStoppingChecks, stoppingChecksSchema } from "@/lib/server/monitoring/stopping-checks";

export const acknowledge = formAction("deployments.stop", z.object({ alertId: z.string() }), acknowledgeAlert);

export const chooseStops = formAction("policy.write", stoppingChecksSchema, chooseStoppingChecks);

const localTime = z.iso.datetime({ local: true, error: "Give a date and a time" });

export const exclude = formAction(
  "deployments.maintain",
  z.object({
    productKey: z.string(),
    from: localTime,
    until: localTime,
    timeZone: timeZoneSchema,
    reason: reasonSchema,
  }),
  (actor, { productKey, from, until, timeZone, reason }) => {
    const [fromMs, untilMs] = [from, until].map((time) => Math.max(0, fromZonedTime(time, timeZone).getTime()));
    return excludeWindow(actor, { productKey, fromMs, untilMs, cause: reason });
  },
);
