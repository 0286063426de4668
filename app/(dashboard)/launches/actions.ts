"use server";

import { z } from "zod";
import { formAction } from "@/app/_server/form-action";
import { reasonSchema } from "@/lib/policy/reason";
import { rampLaunch } from "@/lib/server/launches/ramp-launch";
import { retireDeployment, stopAllDeployments, stopDeployment } from "@/lib/server/launches/stop-deployment";

const haltForm = z.object({ productKey: z.string(), reason: reasonSchema });

export const ramp = formAction(
  "launches.start",
  z.object({ launchId: z.string(), rampStep: z.coerce.number() }),
  rampLaunch,
);

export const stop = formAction("deployments.stop", haltForm, (actor, { productKey, reason }) =>
  stopDeployment(actor, { productKey, cause: reason }),
);

export const stopAll = formAction("deployments.stop", haltForm.pick({ reason: true }), (actor, { reason }) =>
  stopAllDeployments(actor, { cause: reason }),
);

export const retire = formAction("deployments.maintain", haltForm, (actor, { productKey, reason }) =>
  retireDeployment(actor, { productKey, cause: reason }),
);
