import { RiFileList3Line } from "@remixicon/react";
import { AutoRefresh, ButtonLink, EmptyState, Pager, Section, Table, TextLink, Time } from "@/app/_components";
import { readFilters, type SearchParams } from "@/app/_server/read-filters";
import { requireActor } from "@/app/_server/require-actor";
import { formatNumber } from "@/lib/format";
import { can } from "@/lib/server/accounts/actor";
import { listLogs } from "@/lib/server/logs/queries";
import { readProduct } from "@/lib/server/products/queries";
import { LogBadge } from "../../../logs/log-badge";

export const metadata = { title: "Logs" };

export default async function LogsPage({
  params,
  searchParams,
}: {
  params: Promise<{ key: string }>;
  searchParams: SearchParams;
}) {
  const actor = await requireActor();
  const { id, key } = await readProduct((await params).key);
  const { logs, next } = await listLogs(id, (await readFilters(searchParams)).after);
  const add = can(actor, "products.write") && (
    <ButtonLink href={`/products/${key}/logs/new`} variant="primary">
      Import a log
    </ButtonLink>
  );
  return (
    <Section
      title="Logs"
      description="Past offers: each price that was shown, and whether it sold."
      actions={logs.length > 0 && add}
      flush
    >
      {logs.some(({ status }) => status === "importing") && <AutoRefresh />}
      <Table
        label="Logs"
        rows={logs}
        rowKey={(log) => log.id}
        columns={[
          {
            header: "Log",
            className: "min-w-40",
            cell: (log) => <TextLink href={`/logs/${log.id}`}>{log.name}</TextLink>,
          },
          { header: "Status", cell: (log) => <LogBadge log={log} /> },
          { header: "Offers", numeric: true, cell: ({ summary, rows }) => (summary ? formatNumber(rows.used) : "—") },
          {
            header: "Rejected",
            numeric: true,
            cell: ({ summary, rows }) => (summary ? formatNumber(rows.rejected) : "—"),
          },
          {
            header: "Policy",
            className: "whitespace-nowrap",
            cell: ({ policyVersion }) => (
              <TextLink href={`/products/${key}/policies/${policyVersion}`}>Version {policyVersion}</TextLink>
            ),
          },
          { header: "Imported", cell: ({ createdAtMs }) => <Time at={createdAtMs} /> },
        ]}
        empty={
          <EmptyState title="No logs yet" icon={<RiFileList3Line />} action={add}>
            A certificate is worked out from a log, so this is the first step.
          </EmptyState>
        }
      />
      <Pager next={next} />
    </Section>
  );
}
