import { ActionForm, Actions, Callout, ConfirmDialog, SubmitButton, TextField, Time } from "@/app/_components";
import type { GateResult } from "@/lib/policy/gates/run-gates";
import { can } from "@/lib/server/accounts/actor";
import { mayGrantWaiver, pendingWaiver } from "@/lib/server/launches/waive-gate";
import { askForWaiver, decideOnWaiver } from "./actions";
import type { LaunchProps } from "./launch-props";

/** A gate's waiver: asking for one, deciding on it, or the one in force. */
export function Waiver({ actor, launch, names, gate }: LaunchProps & { gate: GateResult }) {
  if (!gate.waivable) return <p className="text-xs text-muted">This is an integrity gate, which nobody can waive.</p>;
  const waiver = launch.waivers.find(({ id }) => id === gate.waiverId) ?? pendingWaiver(launch, gate);
  const { maxWaiverDays } = launch.facts.policy;
  if (!waiver) {
    if (!can(actor, "launches.request"))
      return <p className="text-xs text-muted">The requester can ask for a waiver.</p>;
    return (
      <ConfirmDialog
        small
        trigger="Ask for a waiver"
        title="Ask for a waiver"
        description={`A second person decides. It covers only this finding on this certificate: ${gate.measured}.`}
        action={askForWaiver}
        hidden={{ launchId: launch.id, gateId: gate.id }}
        reasonLabel="Why this is acceptable"
        submit="Send the request"
      >
        <TextField
          name="days"
          label="Expires after"
          type="number"
          unit="days"
          min={1}
          max={maxWaiverDays}
          defaultValue={maxWaiverDays}
          required
        />
      </ConfirmDialog>
    );
  }
  const granted = waiver.status === "granted";
  const decide = (decision: string, label: string) => (
    <SubmitButton small name="decision" value={decision} variant={decision === "granted" ? "primary" : "secondary"}>
      {label}
    </SubmitButton>
  );
  return (
    <Callout
      tone={granted ? "warn" : "info"}
      title={granted ? `Waived by ${names[waiver.decidedBy ?? ""]}` : "A waiver is waiting for a second person"}
    >
      <p className="whitespace-pre-wrap">{waiver.reason}</p>
      <p className="mt-1 text-xs">
        Asked for by {names[waiver.requestedBy]}. It expires on <Time at={waiver.expiresAt} />.
      </p>
      {can(actor, "launches.review") && (
        <ActionForm action={decideOnWaiver} hidden={{ waiverId: waiver.id }} className="mt-3">
          <Actions>
            {!granted && mayGrantWaiver(actor, waiver, [launch]) && decide("granted", "Grant the waiver")}
            {granted ? decide("revoked", "Revoke the waiver") : decide("declined", "Decline")}
          </Actions>
        </ActionForm>
      )}
    </Callout>
  );
}
