import { rampRefusal } from "@/lib/policy/launch-state";
import { Refusal } from "@/lib/refusal";
import { authorize, type Actor } from "../accounts/actor";
import { changeDeployment } from "../deployments/change-deployment";
import { governed } from "../streams/governance";
import { assessLaunch, type AssessedLaunch } from "./assess-launches";
import { gateRecord, recordLaunch, refuseIf } from "./launch-events";

/** Moves to the next approved step, if the gates still pass. Naming the step keeps a repeated request from taking two. */
export async function rampLaunch(
  actor: Actor,
  input: { launchId: string; rampStep?: number },
): Promise<AssessedLaunch> {
  authorize(actor, "launches.start");
  return governed(actor, async (transaction, record) => {
    const launch = await assessLaunch(transaction, input.launchId);
    refuseIf(rampRefusal(launch.state, launch.gates, launch.tally));
    if (!launch.deployment) throw new Error("A running launch has no deployment");
    const { streamId, counters } = launch.deployment;
    const { rampStep = counters.rampStep + 1 } = input;
    const share = launch.revision.terms.ramp.at(counters.rampStep + 1);
    if (share === undefined)
      throw new Refusal("conflict", "This launch is at its last approved step. Going further takes a new launch");
    if (rampStep !== counters.rampStep + 1) {
      throw new Refusal("conflict", `The ramp moves one step at a time, and its next is step ${counters.rampStep + 1}`);
    }
    const [{ seq }] = await changeDeployment(transaction, streamId, [{ type: "ramped", actor: actor.id, rampStep }]);
    await recordLaunch(record, "ramped", launch, { streamId, seq, rampStep, share, ...gateRecord(launch) });
    return assessLaunch(transaction, launch.id);
  });
}
