"use server";

import { formAction } from "@/app/_server/form-action";
import { requestLaunch } from "@/lib/server/launches/request-launch";
import { reviseLaunch } from "@/lib/server/launches/revise-launch";
import { z } from "zod";
import { launchFormSchema, readChoices } from "./read-choices";

export const request = formAction(
  "launches.request",
  launchFormSchema.extend({ from: z.string().optional() }),
  async (actor, { from, ...form }) => {
    const launch = await requestLaunch(actor, { ...(await readChoices(form)), from });
    return { redirectTo: `/launches/${launch.id}` };
  },
);

const revisionForm = launchFormSchema.extend({ launchId: z.string(), revisionHash: z.string() });

export const revise = formAction(
  "launches.request",
  revisionForm,
  async (actor, { launchId, revisionHash, ...form }) => {
    await reviseLaunch(actor, { ...(await readChoices(form)), launchId, revisionHash });
    return { redirectTo: `/launches/${launchId}` };
  },
);
