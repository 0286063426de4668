import { z } from "zod";
import { reasonSchema } from "@/lib/policy/reason";
import { defineOperation } from "../api/operation";
import { launchView, launchViewSchema } from "./launch-view";
import { rampLaunch } from "./ramp-launch";
import { startLaunch } from "./start-launch";
import { retireDeployment, stopAllDeployments, stopDeployment } from "./stop-deployment";

const post = { tag: "Launches", method: "POST" } as const;
const advance = {
  ...post,
  permission: "launches.start",
  params: z.object({ id: z.uuid() }),
  response: launchViewSchema,
} as const;
const halt = {
  ...post,
  body: z.strictObject({ reason: reasonSchema }),
  response: z.object({ productKeys: z.array(z.string()) }),
};
const params = z.object({ key: z.string() });

export const lifecycleOperations = [
  defineOperation({
    ...advance,
    id: "startLaunch",
    summary: "Start an approved launch at its first ramp step",
    description: "Refused with 409 and the cause unless the gates pass, the quorum is met and no objection stands.",
    path: "/api/v1/launches/{id}/start",
    body: z.strictObject({ revisionHash: z.string().max(64).optional().describe("Refuses any other revision") }),
    handle: ({ actor, params, body }) => startLaunch(actor, { ...body, launchId: params.id }).then(launchView),
  }),
  defineOperation({
    ...advance,
    id: "rampLaunch",
    summary: "Move a running launch to its next approved step",
    path: "/api/v1/launches/{id}/ramp",
    body: z.strictObject({
      rampStep: z.int().min(1).describe("The step to move to, counted from 0, so a retry cannot take two"),
    }),
    handle: ({ actor, params, body }) => rampLaunch(actor, { ...body, launchId: params.id }).then(launchView),
  }),
  defineOperation({
    ...halt,
    id: "stopDeployment",
    summary: "Return a product to its baseline from the next quote",
    path: "/api/v1/deployments/{key}/stop",
    permission: "deployments.stop",
    params,
    async handle({ actor, params, body }) {
      await stopDeployment(actor, { productKey: params.key, cause: body.reason });
      return { productKeys: [params.key] };
    },
  }),
  defineOperation({
    ...halt,
    id: "stopAllDeployments",
    summary: "Return every product to its baseline from the next quote",
    path: "/api/v1/stop-all",
    permission: "deployments.stop",
    handle: async ({ actor, body }) => ({ productKeys: await stopAllDeployments(actor, { cause: body.reason }) }),
  }),
  defineOperation({
    ...halt,
    id: "retireDeployment",
    summary: "Stop quoting a product altogether",
    path: "/api/v1/deployments/{key}/retire",
    permission: "deployments.maintain",
    params,
    async handle({ actor, params, body }) {
      await retireDeployment(actor, { productKey: params.key, cause: body.reason });
      return { productKeys: [params.key] };
    },
  }),
];
