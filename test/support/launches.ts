import { randomUUID } from "node:crypto";
import { failing } from "@/lib/policy/gates/run-gates";
import { SYSTEM } from "@/lib/server/accounts/actor";
import { requestLaunch } from "@/lib/server/launches/request-launch";
import { approveLaunch } from "@/lib/server/launches/review-launch";
import { startLaunch } from "@/lib/server/launches/start-launch";
import { decideWaiver, requestWaiver } from "@/lib/server/launches/waive-gate";
import { only, serveQuotes } from "@/lib/server/serving/serve";
import { makeUser } from "./accounts";
import { certifiedProduct } from "./certificates";

/** Names a launch's latest revision, as reviews and starts do. */
export const asRead = (launch) => ({ launchId: launch.id, revisionHash: launch.revision.hash });

/**
 * A launch by a product manager, with an approver to hand. `terms` are `requestLaunch`'s inputs.
 * Give `certified` to launch on a certificate that you have; any other option goes to `certifiedProduct`.
 */
export async function requestedLaunch({ terms = {}, certified = undefined, people = undefined, ...options } = {}) {
  const { manager, approver } = people ?? {
    manager: await makeUser(["manager"]),
    approver: await makeUser(["approver"]),
  };
  const made = certified ?? (await certifiedProduct(options));
  const launch = await requestLaunch(manager, { certificateId: made.certificate.id, ...terms });
  return { ...made, manager, approver, launch };
}

/** Whatever gates the terms fail are waived first, by the two people that this takes. */
export async function approvedLaunch(options = {}) {
  const made = await requestedLaunch(options);
  for (const { id: gateId } of failing(made.launch.gates)) {
    const waiver = await requestWaiver(made.manager, { launchId: made.launch.id, gateId, reason: "For a test" });
    await decideWaiver(made.approver, { waiverId: waiver.id, decision: "granted" });
  }
  return { ...made, launch: await approveLaunch(made.approver, asRead(made.launch)) };
}

/** Live for every customer at once, unless `terms.ramp` says otherwise. */
export async function runningLaunch({ terms = {}, ...options } = {}) {
  const made = await approvedLaunch({ ...options, terms: { ramp: [1], ...terms } });
  const launch = await startLaunch(made.manager, asRead(made.launch));
  return { ...made, launch, streamId: launch.deployment!.streamId };
}

/** A small log and little traffic, which keep the warm start and the what-if cheap. */
export const QUICK = { rows: 1_000, offersPerDay: 100 };

/** A quote for a new customer of a product made from the sample log. A refusal is thrown. */
export async function quoteFor(product: { key: string }, fields = {}) {
  const features = { region: "west", basket: 80, member: true };
  const request = { requestId: randomUUID(), customerId: randomUUID(), product: product.key, features, ...fields };
  return only(await serveQuotes(SYSTEM, [request]));
}
