import { z } from "zod";
import { termsSchema } from "@/lib/engine/terms";
import { LAUNCH_STATES } from "@/lib/policy/launch-state";
import type { AssessedLaunch } from "./assess-launches";

const gateSchema = z.object({
  id: z.string(),
  title: z.string(),
  status: z.enum(["passed", "failed", "waived"]),
  measured: z.string(),
  limit: z.string(),
  remedy: z.string().nullable().describe("Null unless the gate fails"),
  waivable: z.boolean(),
});

export const launchViewSchema = z
  .object({
    id: z.string(),
    productKey: z.string(),
    number: z.int(),
    state: z.enum(LAUNCH_STATES),
    revision: z.int(),
    revisionHash: z.string(),
    terms: termsSchema,
    gates: z.array(gateSchema).describe("As they stand now"),
    requesters: z.array(z.string()),
    approvers: z.array(z.string()),
    objectors: z.array(z.string()),
    approvalsMissing: z.int(),
    rampStep: z.int().nullable().describe("An index into the ramp, while it runs"),
    expiresAt: z.iso.datetime().nullable().describe("When it expires, unless it has started or ended"),
  })
  .meta({ id: "Launch" });

export function launchView(launch: AssessedLaunch): z.infer<typeof launchViewSchema> {
  const { id, number, state, revision } = launch;
  const { requesters, approvers, objectors, approvalsMissing } = launch.tally;
  return {
    ...{ id, number, state, requesters, approvers, objectors, approvalsMissing },
    productKey: launch.product.key,
    revision: revision.number,
    revisionHash: revision.hash,
    terms: revision.terms,
    gates: launch.gates.map((gate) =>
      gateSchema.parse({ ...gate, remedy: gate.status === "failed" ? gate.remedy : null }),
    ),
    rampStep: state === "running" ? (launch.deployment?.counters.rampStep ?? null) : null,
    expiresAt: launch.status === "open" ? launch.expiresAt.toISOString() : null,
  };
}
