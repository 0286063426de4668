import { ActionForm, Badge, Code, Pager, Section, Table, Time } from "@/app/_components";
import { listDeliveries } from "@/lib/server/webhooks/queries";
import { retry } from "./actions";

export async function DeliveryLog({ after }: { after?: string }) {
  const { deliveries, next } = await listDeliveries(after);
  return (
    <Section flush title="Delivery log" description="Kept for 30 days.">
      <Table
        label="Delivery log"
        rows={deliveries}
        rowKey={({ id }) => id}
        empty="Nothing has been sent yet. Send a test to try an address."
        columns={[
          { header: "Queued", cell: ({ createdAt }) => <Time at={createdAt} style="second" /> },
          { header: "To", cell: ({ webhook }) => webhook.name },
          {
            header: "Event",
            cell: ({ type, body }) => (
              <details>
                <summary className="whitespace-nowrap">
                  <Code>{type}</Code>
                </summary>
                <p className="mt-2 max-w-md break-all font-mono text-xs text-muted">{body}</p>
              </details>
            ),
          },
          {
            header: "Result",
            className: "min-w-48",
            cell: ({ status, attempts, result, nextAttemptAt }) => (
              <>
                {status === "delivered" && <Badge tone="good">Delivered</Badge>}
                {status === "failed" && <Badge tone="bad">Gave up</Badge>}
                {status === "pending" && (
                  <Badge tone={attempts > 0 ? "warn" : "neutral"}>{attempts > 0 ? "Retrying" : "Queued"}</Badge>
                )}
                <span className="ml-2 text-xs text-muted">{result}</span>
                {attempts > 0 && nextAttemptAt && (
                  <div className="text-xs text-muted">
                    Next try <Time at={nextAttemptAt} />
                  </div>
                )}
              </>
            ),
          },
          { header: "Attempts", numeric: true, cell: ({ attempts }) => attempts },
          {
            header: "",
            cell: ({ id, status, attempts }) =>
              status !== "delivered" &&
              attempts > 0 && <ActionForm small variant="secondary" submit="Try now" action={retry} hidden={{ id }} />,
          },
        ]}
      />
      <Pager next={next} />
    </Section>
  );
}
