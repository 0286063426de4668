import { Badge, Code, EmptyState, Lead, ReasonBadge, Section, Table, TextLink, Time } from "@/app/_components";
import { formatMoney, formatNumber } from "@/lib/format";
import type { Integration } from "@/lib/server/integration/queries";
import { operations } from "@/lib/server/serving/operations";

const OUTCOMES: Record<string, string> = {
  bought: "Bought",
  late: "Bought late",
  refused: "Refused",
  open: "Open",
  silent: "Closed with no report",
};

function routeOf(operationId: string): string {
  const operation = operations.find(({ id }) => id === operationId);
  return operation ? `${operation.method} ${operation.path.replace("/api/v1", "")}` : operationId;
}

/** Says at the top of the page whether checkout is getting through. */
export function RequestsLead({ quotes: [quote], refusals: [refusal] }: Integration) {
  return (
    <Lead>
      {quote ? (
        <>
          The <TextLink href="#quotes">latest quote</TextLink> was given on <Time at={quote.atMs} />.
        </>
      ) : (
        "No quote has been given yet."
      )}
      {refusal && (
        <>
          {" "}
          A request was <TextLink href="#refused">last refused</TextLink> on <Time at={refusal.lastAt} />.
        </>
      )}
    </Lead>
  );
}

export function RefusedRequests({ refusals }: Integration) {
  return (
    <Section
      flush
      id="refused"
      title="Refused requests"
      description="Each kind seen in the last week. What was sent is not kept, so quoted text is left out."
    >
      <Table
        label="Refused requests"
        rows={refusals}
        empty="None."
        columns={[
          { header: "Last seen", cell: ({ lastAt }) => <Time at={lastAt} style="second" /> },
          {
            header: "Route",
            className: "whitespace-nowrap",
            cell: ({ operationId }) => <Code>{routeOf(operationId)}</Code>,
          },
          { header: "Status", cell: ({ status }) => <Badge tone={status >= 500 ? "bad" : "warn"}>{status}</Badge> },
          {
            header: "Cause",
            className: "min-w-64",
            cell: ({ detail, productKey }) => (
              <>
                {detail}
                {productKey === "" && <div className="text-xs text-muted">It may have been for another product</div>}
              </>
            ),
          },
          { header: "Key", cell: ({ keyName }) => keyName || "Not recognised" },
          { header: "Times", numeric: true, cell: ({ count }) => formatNumber(count) },
        ]}
      />
    </Section>
  );
}

export function LatestQuotes({ quotes, pricing, mayAudit }: Integration & { mayAudit: boolean }) {
  return (
    <Section
      flush
      id="quotes"
      title="Latest quotes"
      description="A retry, or a customer's return within the window, adds none."
    >
      <Table
        label="Latest quotes"
        rows={quotes}
        rowKey={({ id }) => id}
        empty={
          <EmptyState title="Waiting for the first quote">
            Run a snippet above. This page keeps itself up to date.
          </EmptyState>
        }
        columns={[
          { header: "Time", cell: ({ atMs }) => <Time at={atMs} style="second" /> },
          {
            header: "Quote",
            className: "whitespace-nowrap",
            cell: ({ id }) => (mayAudit ? <TextLink href={`/audit/quotes/${id}`}>{id}</TextLink> : id),
          },
          { header: "Reason", cell: ({ reason }) => <ReasonBadge reason={reason} /> },
          { header: "Outcome", className: "whitespace-nowrap", cell: ({ outcome }) => OUTCOMES[outcome] },
          { header: "Price", numeric: true, cell: ({ priceMinor }) => formatMoney(priceMinor, pricing.currency) },
        ]}
      />
    </Section>
  );
}
