import { RiWebhookLine } from "@remixicon/react";
import {
  ActionForm,
  AutoRefresh,
  Badge,
  Choices,
  EmptyState,
  FormDialog,
  Section,
  Table,
  TextField,
} from "@/app/_components";
import { readFilters, type SearchParams } from "@/app/_server/read-filters";
import { requireActor } from "@/app/_server/require-actor";
import { TOPIC_NAMES, TOPICS, type Topic } from "@/lib/server/webhooks/messages";
import { listWebhooks } from "@/lib/server/webhooks/queries";
import { add, pause, remove, sendTest } from "./actions";
import { DeliveryLog } from "./delivery-log";

export const metadata = { title: "Webhooks" };

type Webhook = Awaited<ReturnType<typeof listWebhooks>>[number];

const FORMATS = [
  {
    value: "standard",
    label: "Signed JSON",
    hint: "Follows Standard Webhooks, so any of its libraries can verify it.",
  },
  { value: "slack", label: "Slack", hint: "For the address of a Slack incoming webhook." },
];

export default async function WebhooksPage({ searchParams }: { searchParams: SearchParams }) {
  await requireActor("installation.manage");
  const webhooks = await listWebhooks();
  return (
    <>
      <Section
        flush
        title="Webhooks"
        description="Tell Slack, a pager or your own systems about alerts and approvals. A message that fails is tried again for two days."
        actions={<AddDialog />}
      >
        <Table
          label="Webhooks"
          rows={webhooks}
          rowKey={({ id }) => id}
          empty={
            <EmptyState icon={<RiWebhookLine />} title="No webhooks yet">
              Without one, nobody hears of an alert until they open Floorline.
            </EmptyState>
          }
          columns={[
            {
              header: "Name",
              cell: ({ name, host, format }) => (
                <>
                  <div className="font-medium">{name}</div>
                  <div className="text-xs text-muted">
                    {host} · {FORMATS.find(({ value }) => value === format)?.label}
                  </div>
                </>
              ),
            },
            { header: "Sends", cell: ({ topics }) => topics.map((topic) => TOPICS[topic as Topic].label).join(", ") },
            { header: "State", cell: (webhook) => <State {...webhook} /> },
            { header: "", cell: (webhook) => <Controls {...webhook} /> },
          ]}
        />
      </Section>
      {webhooks.length > 0 && (
        <>
          <AutoRefresh everyMs={3_000} />
          <DeliveryLog after={(await readFilters(searchParams)).after} />
        </>
      )}
    </>
  );
}

function State({ paused, deliveries: [latest] }: Webhook) {
  if (paused) return <Badge>Paused</Badge>;
  if (!latest) return <Badge tone="info">Nothing sent yet</Badge>;
  return latest.status === "delivered" ? <Badge tone="good">Working</Badge> : <Badge tone="bad">Failing</Badge>;
}

function Controls({ id, name, paused }: Webhook) {
  const look = { small: true, variant: "secondary" } as const;
  return (
    <div className="flex justify-end gap-2">
      {!paused && <ActionForm {...look} submit="Send a test" action={sendTest} hidden={{ id }} />}
      <ActionForm
        {...look}
        submit={paused ? "Resume" : "Pause"}
        action={pause}
        hidden={{ id, paused: String(!paused) }}
      />
      <FormDialog
        small
        trigger="Delete"
        title={`Delete ${name}?`}
        description="Its delivery log goes with it, and messages that are still waiting are not sent."
        submit="Delete"
        variant="danger"
        action={remove}
        hidden={{ id }}
      />
    </div>
  );
}

function AddDialog() {
  const topics = TOPIC_NAMES.map((value) => ({ value, label: TOPICS[value].label }));
  return (
    <FormDialog trigger="Add a webhook" triggerVariant="primary" title="Add a webhook" submit="Add" action={add}>
      <TextField name="name" label="Name" required placeholder="Pricing channel" />
      <TextField
        name="url"
        label="Address"
        type="url"
        required
        placeholder="https://"
        hint="Stored encrypted. Only its host is shown again."
      />
      <Choices name="format" label="Format" options={FORMATS} defaultValue="standard" />
      <Choices multiple name="topics" label="Send" options={topics} defaultValue={TOPIC_NAMES} />
    </FormDialog>
  );
}
