import { ButtonLink, FormDialog, TextArea } from "@/app/_components";
import type { ReviewKind } from "@/lib/policy/approval";
import { isOpen } from "@/lib/policy/launch-state";
import { percent } from "@/lib/policy/wording";
import { can } from "@/lib/server/accounts/actor";
import { whyNotReview } from "@/lib/server/launches/review-launch";
import { accept, approve, lift, object, start } from "./actions";
import { asShown, type LaunchProps } from "./launch-props";
import { PromiseSentence } from "./promise-summary";

export function ReviewButtons({ actor, launch }: LaunchProps) {
  const may = (kind: ReviewKind) => whyNotReview(actor, launch, kind) === null;
  const { number, terms } = launch.revision;
  const hidden = asShown(launch);
  const consent = { hidden, triggerVariant: "primary", description: <PromiseSentence terms={terms} /> } as const;
  const comment = <TextArea name="text" label="Comment (optional)" />;
  const replaces = launch.deployment?.counters.status === "running" ? " It replaces the launch that is running." : "";
  return (
    <>
      {launch.state === "approved" && can(actor, "launches.start") && (
        <FormDialog
          trigger={terms.ramp[0] === 0 ? "Start in shadow" : "Start"}
          triggerVariant="primary"
          title={`Start revision ${number}`}
          description={
            (terms.ramp[0] === 0
              ? "Customers get the baseline until you ramp up. What the learner would have charged is recorded."
              : `From the next quote, ${percent(terms.ramp[0])} of customers can get a price other than the baseline.`) +
            replaces
          }
          action={start}
          hidden={hidden}
          submit="Start now"
        />
      )}
      {may("approved") && (
        <FormDialog
          {...consent}
          triggerVariant={launch.state === "approved" ? "secondary" : "primary"}
          trigger="Approve"
          title={`Approve revision ${number}`}
          action={approve}
          submit="Approve these terms"
        >
          {comment}
        </FormDialog>
      )}
      {may("accepted") && !may("approved") && (
        <FormDialog
          {...consent}
          trigger="Accept"
          title={`Accept revision ${number}`}
          action={accept}
          submit="Accept these terms"
        >
          {comment}
        </FormDialog>
      )}
      {isOpen(launch.state) && can(actor, "launches.start") && (
        <ButtonLink href={`/launches/${launch.id}/what-if`}>Set β and ε</ButtonLink>
      )}
      {may("objected") && (
        <FormDialog
          trigger="Object"
          title="Object to this launch"
          description="It cannot start or ramp up until you lift the objection, however many others approve."
          action={object}
          hidden={hidden}
          submit="Send the objection"
          variant="danger"
        >
          <TextArea name="text" label="What must change" required />
        </FormDialog>
      )}
      {may("objection-lifted") && (
        <FormDialog
          trigger="Lift my objection"
          title="Lift your objection"
          description="This is not an approval."
          action={lift}
          hidden={hidden}
          submit="Lift it"
        >
          {comment}
        </FormDialog>
      )}
    </>
  );
}
