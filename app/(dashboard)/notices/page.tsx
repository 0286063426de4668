import { RiMegaphoneLine } from "@remixicon/react";
import {
  ActionForm,
  Actions,
  Badge,
  Code,
  ConfirmDialog,
  EmptyState,
  PageHeader,
  Section,
  SubmitButton,
  Table,
  TextField,
} from "@/app/_components";
import { requireActor } from "@/app/_server/require-actor";
import { formatCount } from "@/lib/format";
import { can } from "@/lib/server/accounts/actor";
import { countOptOuts, listNoticeRules } from "@/lib/server/restrictions/queries";
import { PeriodBadge, PeriodText } from "../freezes/period";
import { changeOptOut, deleteRule } from "./actions";
import { RuleDialog } from "./rule-dialog";

export const metadata = { title: "Notices" };

export default async function NoticesPage() {
  const actor = await requireActor("view");
  const [rules, optOuts] = await Promise.all([listNoticeRules(), countOptOuts()]);
  const mayWrite = can(actor, "restrictions.write");
  return (
    <>
      <PageHeader
        title="Notices"
        description={
          <>
            When a personal feature can affect a price, the quote says so and carries the notice for the{" "}
            <Code>jurisdiction</Code> that checkout sent. Your shop must show it. The rules that Floorline starts with
            are not legal advice.
          </>
        }
        actions={mayWrite && <RuleDialog />}
      />
      <Section
        title="Rules"
        description="Where rules overlap, the most specific place gives the notice, and any of them can force the baseline."
        flush
      >
        <Table
          label="Notice rules"
          rows={rules}
          rowKey={(rule) => rule.id}
          empty={
            <EmptyState title="There are no rules" icon={<RiMegaphoneLine />}>
              Personalised quotes carry no notice until one is added.
            </EmptyState>
          }
          columns={[
            {
              header: "Rule",
              className: "min-w-48 max-w-72",
              cell: ({ name, jurisdictions }) => (
                <>
                  <p className="font-medium">{name}</p>
                  <p className="text-xs text-muted">{jurisdictions.join(", ")}</p>
                </>
              ),
            },
            {
              header: "Effect",
              className: "min-w-56",
              cell: ({ notice, forceBaseline }) => (
                <>
                  {notice && <p>“{notice}”</p>}
                  {forceBaseline && <Badge icon={false}>Baseline price only</Badge>}
                </>
              ),
            },
            {
              header: "State",
              cell: (rule) => (
                <div className="flex flex-col items-start gap-1">
                  <PeriodBadge period={rule} />
                  {!rule.confirmed && <Badge tone="warn">For counsel to confirm</Badge>}
                </div>
              ),
            },
            { header: "Period", cell: (rule) => <PeriodText period={rule} /> },
            mayWrite && {
              header: "",
              numeric: true,
              cell: (rule) => (
                <div className="flex justify-end gap-2">
                  <RuleDialog rule={rule} />
                  <ConfirmDialog
                    small
                    trigger="Delete"
                    title={`Delete “${rule.name}”`}
                    description="Quotes already made keep their notice."
                    action={deleteRule}
                    hidden={{ id: rule.id }}
                    submit="Delete it"
                    variant="danger"
                  />
                </div>
              ),
            },
          ]}
        />
      </Section>
      <Section
        title="Opt-outs"
        description={`An opted-out customer gets the baseline price on every product, from their next quote. So far: ${formatCount(optOuts, "customer")}.`}
      >
        {can(actor, "customers.opt-out") && (
          <ActionForm action={changeOptOut}>
            <TextField
              name="customerId"
              label="Customer id"
              className="max-w-md"
              hint="Exactly as checkout sends it."
              required
            />
            <Actions>
              <SubmitButton variant="secondary">Look up</SubmitButton>
              <SubmitButton name="optedOut" value="true">
                Opt out
              </SubmitButton>
              <SubmitButton name="optedOut" value="false" variant="secondary">
                Opt back in
              </SubmitButton>
            </Actions>
          </ActionForm>
        )}
      </Section>
    </>
  );
}
