import { Choices, ConfirmDialog, Section, Table } from "@/app/_components";
import { CHECK_KINDS, CHECKS, OPTIONALLY_STOPPING_CHECKS } from "@/lib/monitor/checks";
import { can, type Actor } from "@/lib/server/accounts/actor";
import { readStoppingChecks } from "@/lib/server/monitoring/stopping-checks";
import { chooseStops } from "../_monitoring/actions";

const OPTIONS = OPTIONALLY_STOPPING_CHECKS.map((kind) => ({ value: kind, label: CHECKS[kind].title }));

export async function CheckTable({ actor }: { actor: Actor }) {
  const stopping = await readStoppingChecks();
  return (
    <Section
      flush
      title="Health checks"
      description="A deployment that a check has stopped serves the baseline until a launch is approved again."
      actions={
        can(actor, "policy.write") && (
          <ConfirmDialog
            small
            trigger="Choose which stop"
            title="Checks that stop a deployment"
            submit="Save"
            action={chooseStops}
          >
            <Choices
              multiple
              name="kinds"
              label="Checks that void the promise always stop. Also fall back to the baseline when"
              options={OPTIONS}
              defaultValue={stopping}
            />
          </ConfirmDialog>
        )
      }
    >
      <Table
        label="Health checks"
        rows={CHECK_KINDS}
        columns={[
          { header: "When", cell: (kind) => CHECKS[kind].title },
          {
            header: "Floorline",
            cell: (kind) =>
              stopping.includes(kind) ? "Alerts, and stops the deployment" : <span className="text-muted">Alerts</span>,
          },
        ]}
      />
    </Section>
  );
}
