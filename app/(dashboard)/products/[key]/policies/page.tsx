import { ButtonLink, EmptyState, Section, Table, TextLink, Time } from "@/app/_components";
import { requireActor } from "@/app/_server/require-actor";
import { describeBaseline, describeRandomization } from "@/lib/logs/describe-policy";
import { policyBaseline } from "@/lib/logs/logging-policy";
import { can } from "@/lib/server/accounts/actor";
import { listLoggingPolicies, readProduct } from "@/lib/server/products/queries";

export const metadata = { title: "Logging policies" };

export default async function PoliciesPage({ params }: { params: Promise<{ key: string }> }) {
  const canWrite = can(await requireActor(), "products.write");
  const { id, key, currency } = await readProduct((await params).key);
  const home = `/products/${key}`;
  return (
    <Section
      title="Logging policies"
      description="How past prices were chosen, and where a log keeps each fact. A version never changes: an edit makes the next one."
      actions={canWrite && <ButtonLink href={`${home}/policies/new`}>New version</ButtonLink>}
      flush
    >
      <Table
        label="Logging policies"
        rows={await listLoggingPolicies(id)}
        rowKey={({ version }) => version}
        columns={[
          {
            header: "Version",
            className: "whitespace-nowrap",
            cell: ({ version }) => <TextLink href={`${home}/policies/${version}`}>Version {version}</TextLink>,
          },
          {
            header: "Baseline",
            className: "min-w-44",
            cell: ({ policy }) => describeBaseline(policyBaseline(policy), currency),
          },
          { header: "Other prices", className: "min-w-56", cell: ({ policy }) => describeRandomization(policy) },
          { header: "Logs", numeric: true, cell: ({ logs }) => logs },
          { header: "Added", cell: ({ createdAtMs }) => <Time at={createdAtMs} /> },
        ]}
        empty={
          <EmptyState
            title="No logging policy yet"
            action={
              canWrite && (
                <ButtonLink href={`${home}/logs/new`} variant="primary">
                  Import a log
                </ButtonLink>
              )
            }
          >
            One is proposed from your file when you import a log.
          </EmptyState>
        }
      />
    </Section>
  );
}
