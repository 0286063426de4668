import { ButtonLink, Callout, ConfirmDialog, FormDialog } from "@/app/_components";
import { formatCount } from "@/lib/format";
import { rampRefusal } from "@/lib/policy/launch-state";
import { percent } from "@/lib/policy/wording";
import { can, type Actor } from "@/lib/server/accounts/actor";
import type { AssessedLaunch } from "@/lib/server/launches/assess-launches";
import { countRunningLaunches, listOpenLaunches, readLiveLaunch } from "@/lib/server/launches/queries";
import { ramp, retire, stop, stopAll } from "./actions";

function RampControl({ launch }: { launch: AssessedLaunch }) {
  const rampStep = (launch.deployment?.counters.rampStep ?? 0) + 1;
  const share = launch.revision.terms.ramp.at(rampStep);
  if (share === undefined) return null;
  const refusal = rampRefusal(launch.state, launch.gates, launch.tally);
  return (
    <FormDialog
      trigger={`Ramp to ${percent(share)}`}
      triggerVariant={refusal ? "secondary" : "primary"}
      title={`Include ${percent(share)} of customers`}
      description="This step was approved with the launch. The gates run again first."
      action={ramp}
      hidden={{ launchId: launch.id, rampStep }}
      submit="Ramp up"
    >
      {refusal && <Callout tone="warn">{refusal}</Callout>}
    </FormDialog>
  );
}

async function ResumeControl({ actor, launch }: { actor: Actor; launch: AssessedLaunch }) {
  const waiting = (await listOpenLaunches(launch.productId)).at(0);
  if (waiting)
    return (
      <ButtonLink variant="primary" href={`/launches/${waiting.id}`}>
        See launch {waiting.number}
      </ButtonLink>
    );
  if (!can(actor, "launches.request")) return null;
  return (
    <ButtonLink variant="primary" href={`/products/${launch.product.key}/launches/new?from=${launch.id}`}>
      Resume
    </ButtonLink>
  );
}

/** Ramp, stop, resume and retire, as far as the deployment's state and the viewer's role allow. Goes inside `Actions`. */
export async function DeploymentControls({ actor, productKey }: { actor: Actor; productKey: string }) {
  const launch = await readLiveLaunch(productKey);
  if (!launch) return null;
  const [running, hidden, { name }] = [launch.state === "running", { productKey }, launch.product];
  return (
    <>
      {running && can(actor, "launches.start") && <RampControl launch={launch} />}
      {!running && <ResumeControl actor={actor} launch={launch} />}
      {launch.state !== "retired" && can(actor, "deployments.maintain") && (
        <ConfirmDialog
          trigger="Retire"
          title={`Retire ${name}`}
          description="Floorline will refuse to quote this product, so your shop must use its own prices. The audit trail stays."
          action={retire}
          hidden={hidden}
          submit="Retire it"
          variant="danger"
        />
      )}
      {running && can(actor, "deployments.stop") && (
        <ConfirmDialog
          trigger="Stop"
          triggerVariant="danger"
          title={`Stop learned prices for ${name}`}
          description="Every new quote will be at the baseline price. Prices already quoted hold until their window closes. Resuming takes a new approval."
          action={stop}
          hidden={hidden}
          submit="Stop now"
          variant="danger"
        />
      )}
    </>
  );
}

export async function StopAllControl({ actor }: { actor: Actor }) {
  const running = can(actor, "deployments.stop") ? await countRunningLaunches() : 0;
  if (running === 0) return null;
  return (
    <ConfirmDialog
      trigger="Stop all"
      title="Stop learned prices everywhere"
      description={`This returns ${formatCount(running, "running product")} to the baseline from the next quote. Resuming each takes a new approval.`}
      action={stopAll}
      submit="Stop all now"
      variant="danger"
    />
  );
}
