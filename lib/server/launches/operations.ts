import { z } from "zod";
import { organisationPolicySchema } from "@/lib/policy/organisation-policy";
import { reasonSchema } from "@/lib/policy/reason";
import { defineOperation } from "../api/operation";
import { readPolicy } from "../policies/queries";
import { readProduct } from "../products/queries";
import { launchView, launchViewSchema } from "./launch-view";
import { lifecycleOperations } from "./lifecycle-operations";
import { listLaunches, readLaunch } from "./queries";
import { launchRequestSchema, requestLaunch } from "./request-launch";
import { launchChangesSchema, reviseLaunch } from "./revise-launch";
import { requestWaiver, waiverRequestSchema } from "./waive-gate";
import { withdrawLaunch } from "./withdraw-launch";

const tag = "Launches";
const params = z.object({ id: z.uuid() });
const change = { tag, method: "POST", permission: "launches.request", params, response: launchViewSchema } as const;

export const operations = [
  defineOperation({
    id: "requestLaunch",
    tag,
    summary: "Request a launch, or the resumption of a stopped one",
    description:
      "Name a certificate, or an earlier launch in `from`; every other term has a default. A launch that fails a gate is still made, in the state `blocked`. The key's owner counts as the requester, and only people approve.",
    method: "POST",
    path: "/api/v1/launches",
    permission: "launches.request",
    body: launchRequestSchema,
    response: launchViewSchema,
    status: 201,
    handle: ({ actor, body }) => requestLaunch(actor, body).then(launchView),
  }),
  defineOperation({
    id: "listLaunches",
    tag,
    summary: "List launches, newest first",
    method: "GET",
    path: "/api/v1/launches",
    permission: "view",
    query: z.object({ product: z.string().optional(), after: z.uuid().optional().describe("The last page's `next`") }),
    response: z.object({ launches: z.array(launchViewSchema), next: z.string().nullable() }),
    async handle({ query: { product, after } }) {
      const productId = product === undefined ? undefined : (await readProduct(product)).id;
      const { launches, next } = await listLaunches({ productId, after });
      return { launches: launches.map(launchView), next };
    },
  }),
  defineOperation({
    id: "readLaunch",
    tag,
    summary: "Read a launch, with its gates and approvals as they stand",
    method: "GET",
    path: "/api/v1/launches/{id}",
    permission: "view",
    params,
    response: launchViewSchema,
    handle: ({ params }) => readLaunch(params.id).then(launchView),
  }),
  defineOperation({
    ...change,
    id: "reviseLaunch",
    summary: "Change a launch's terms, which clears its approvals",
    path: "/api/v1/launches/{id}/revisions",
    body: launchChangesSchema,
    status: 201,
    handle: ({ actor, params, body }) => reviseLaunch(actor, { ...body, launchId: params.id }).then(launchView),
  }),
  defineOperation({
    ...change,
    id: "withdrawLaunch",
    summary: "Withdraw a launch that has not started",
    path: "/api/v1/launches/{id}/withdraw",
    body: z.strictObject({ reason: reasonSchema }),
    handle: ({ actor, params, body }) => withdrawLaunch(actor, { ...body, launchId: params.id }).then(launchView),
  }),
  defineOperation({
    ...change,
    id: "requestWaiver",
    summary: "Ask for a failing gate to be waived",
    description: "A reviewer grants it in the dashboard.",
    path: "/api/v1/launches/{id}/waivers",
    body: waiverRequestSchema,
    response: z.object({ id: z.string(), expiresAt: z.iso.datetime() }),
    status: 201,
    async handle({ actor, params, body }) {
      const { id, expiresAt } = await requestWaiver(actor, { ...body, launchId: params.id });
      return { id, expiresAt: expiresAt.toISOString() };
    },
  }),
  ...lifecycleOperations,
  defineOperation({
    id: "readPolicy",
    tag,
    summary: "Read the policy that gates check launches against",
    method: "GET",
    path: "/api/v1/policy",
    permission: "view",
    response: z.object({ policyVersion: z.int(), policy: organisationPolicySchema }),
    handle: () => readPolicy(),
  }),
];
