"use server";

import { z } from "zod";
import { formAction } from "@/app/_server/form-action";
import { reasonSchema } from "@/lib/policy/reason";
import { readLaunch } from "@/lib/server/launches/queries";
import {
  acceptLaunch,
  approveLaunch,
  commentOnLaunch,
  liftObjection,
  objectToLaunch,
  reviewSchema,
} from "@/lib/server/launches/review-launch";
import { reviseLaunch } from "@/lib/server/launches/revise-launch";
import { startLaunch } from "@/lib/server/launches/start-launch";
import { decideWaiver, requestWaiver, waiverDecisionSchema } from "@/lib/server/launches/waive-gate";
import { withdrawLaunch } from "@/lib/server/launches/withdraw-launch";
import { numberField, percentageField, typedMinor } from "../_parts/form-units";

const asRead = z.object({ launchId: z.string(), revisionHash: z.string() });
const withReason = z.object({ launchId: z.string(), reason: reasonSchema });

export const approve = formAction("launches.review", reviewSchema, approveLaunch);
export const object = formAction("launches.review", reviewSchema, objectToLaunch);
export const lift = formAction("launches.review", reviewSchema, liftObjection);
export const accept = formAction("launches.start", reviewSchema, acceptLaunch);
export const comment = formAction("launches.start", reviewSchema, commentOnLaunch);
export const start = formAction("launches.start", asRead, startLaunch);
export const withdraw = formAction("launches.request", withReason, withdrawLaunch);
export const askForWaiver = formAction(
  "launches.request",
  withReason.extend({ gateId: z.string(), days: numberField }),
  requestWaiver,
);
export const decideOnWaiver = formAction("launches.review", waiverDecisionSchema, decideWaiver);

const tuningForm = asRead.extend({
  beta: percentageField,
  stepMinor: numberField,
  allowanceMinor: numberField,
  note: z.string().optional(),
});

/** For reviewers and requesters alike, who between them are everyone who may start a launch. */
export const tune = formAction("launches.start", tuningForm, async (actor, input) => {
  const { currency } = (await readLaunch(input.launchId)).product;
  await reviseLaunch(actor, {
    ...input,
    stepMinor: typedMinor(input.stepMinor, currency, "stepMinor"),
    allowanceMinor: typedMinor(input.allowanceMinor, currency, "allowanceMinor"),
  });
  return { redirectTo: `/launches/${input.launchId}` };
});
