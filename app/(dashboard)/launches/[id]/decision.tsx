import type { ReactNode } from "react";
import { Actions, Badge, ButtonLink, Section, TextLink, Time, type Tone } from "@/app/_components";
import { formatCount } from "@/lib/format";
import { failing } from "@/lib/policy/gates/run-gates";
import { closedRefusal, isOpen, rampRefusal } from "@/lib/policy/launch-state";
import { percent } from "@/lib/policy/wording";
import { can } from "@/lib/server/accounts/actor";
import { DeploymentControls } from "../deployment-controls";
import type { LaunchProps } from "./launch-props";
import { ReviewButtons } from "./review-buttons";

const list = new Intl.ListFormat("en");

function Step({ title, tone, status, children }: { title: string; tone: Tone; status: string; children: ReactNode }) {
  return (
    <li className="min-w-0 space-y-1">
      <p className="flex flex-wrap items-center gap-2 font-medium">
        {title} <Badge tone={tone}>{status}</Badge>
      </p>
      <p className="text-muted">{children}</p>
    </li>
  );
}

function InviteApprover({ mayInvite }: { mayInvite: boolean }) {
  return (
    <>
      Nobody approves their own request, and too few other people can.{" "}
      {mayInvite ? (
        <TextLink href="/settings/people">Invite an approver</TextLink>
      ) : (
        "Ask an admin to invite an approver"
      )}
      .
    </>
  );
}

function Steps({ actor, launch, names }: LaunchProps) {
  const { tally, gates, facts } = launch;
  const who = (ids: string[]) => list.format(ids.map((id) => names[id]));
  const [failed, waived] = [failing(gates).length, gates.filter((gate) => gate.status === "waived").length];
  const eligible = launch.reviewerIds.filter((id) => !tally.requesters.includes(id)).length;
  return (
    <ol className="grid gap-x-6 gap-y-4 sm:grid-cols-[repeat(auto-fit,minmax(12rem,1fr))]">
      <Step title="Gates" tone={failed ? "bad" : "good"} status={failed ? `${failed} failing` : "Passed"}>
        {failed
          ? "Nobody can approve until each is fixed or waived."
          : waived
            ? `${formatCount(waived, "gate")} waived.`
            : `All ${gates.length} pass.`}
      </Step>
      <Step
        title="Approval"
        tone={tally.approvalsMissing ? "neutral" : "good"}
        status={`${tally.approvers.length} of ${facts.policy.quorum}`}
      >
        {tally.approvers.length > 0 && `Approved by ${who(tally.approvers)}. `}
        {tally.approvalsMissing > 0 &&
          (eligible < facts.policy.quorum ? (
            <InviteApprover mayInvite={can(actor, "installation.manage")} />
          ) : tally.requesters.includes(actor.id) ? (
            "You requested this, so someone else must approve it."
          ) : (
            "Any approver who did not request it can approve."
          ))}
      </Step>
      {tally.objectors.length > 0 && (
        <Step title="Objections" tone="warn" status={`${tally.objectors.length} standing`}>
          Only {who(tally.objectors)} can lift this.
        </Step>
      )}
      {tally.adjustedBy && (
        <Step
          title="Acceptance"
          tone={tally.acceptedBy ? "good" : "neutral"}
          status={tally.acceptedBy ? "Accepted" : "Waiting"}
        >
          {names[tally.adjustedBy]} changed the terms.{" "}
          {tally.acceptedBy ? `${names[tally.acceptedBy]} agreed.` : "A second person must agree."}
        </Step>
      )}
      <Step
        title="Start"
        tone={launch.state === "approved" ? "info" : "neutral"}
        status={launch.state === "approved" ? "Ready" : "Not yet"}
      >
        The request expires on <Time at={launch.expiresAt} style="date" />.
      </Step>
    </ol>
  );
}

function Running(props: LaunchProps) {
  const { actor, launch } = props;
  const { ramp } = launch.revision.terms;
  const rampStep = launch.deployment?.counters.rampStep ?? 0;
  const held = rampStep + 1 < ramp.length && rampRefusal(launch.state, launch.gates, launch.tally);
  return (
    <Section
      title={ramp[rampStep] === 0 ? "Running in shadow" : `Running for ${percent(ramp[rampStep])} of customers`}
      description={
        <>
          {ramp[rampStep] === 0 && "Everyone gets the baseline, and what the learner would have charged is recorded. "}
          Step {rampStep + 1} of {ramp.length}. {held && "The ramp is held by a failing gate or an objection."}
        </>
      }
    >
      <Actions>
        <ButtonLink href={`/deployments/${launch.product.key}`}>See how it is doing</ButtonLink>
        {launch.deployment?.counters.quotes === 0 && (
          <ButtonLink href={`/products/${launch.product.key}/integrate`}>Connect checkout</ButtonLink>
        )}
        <ReviewButtons {...props} />
        <DeploymentControls actor={actor} productKey={launch.product.key} />
      </Actions>
    </Section>
  );
}

/** Where the launch stands, and whatever the viewer can do about it. */
export function Decision(props: LaunchProps) {
  const { actor, launch } = props;
  if (launch.state === "running") return <Running {...props} />;
  if (isOpen(launch.state)) {
    return (
      <Section title="Decision">
        <Steps {...props} />
        <Actions>
          <ReviewButtons {...props} />
        </Actions>
      </Section>
    );
  }
  const again = `/products/${launch.product.key}/launches/new?from=${launch.id}`;
  return (
    <Section
      title={closedRefusal(launch.state)}
      description={launch.endedCause}
      actions={
        <>
          {launch.startedAt && <ButtonLink href={`/deployments/${launch.product.key}`}>See the deployment</ButtonLink>}
          {can(actor, "launches.request") && (
            <ButtonLink variant="primary" href={again}>
              {launch.state === "stopped" && launch.deployment?.counters.status === "stopped"
                ? "Resume"
                : "Request again"}
            </ButtonLink>
          )}
        </>
      }
    />
  );
}
