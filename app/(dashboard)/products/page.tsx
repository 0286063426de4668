import { RiPriceTag3Line } from "@remixicon/react";
import { Badge, ButtonLink, EmptyState, PageHeader, Section, Table, TextLink } from "@/app/_components";
import { formatMoney } from "@/lib/format";
import { requireActor } from "@/app/_server/require-actor";
import { describeBaseline } from "@/lib/logs/describe-policy";
import { can } from "@/lib/server/accounts/actor";
import { listStandings, type Standing } from "@/lib/server/products/list-standings";
import { StageBadge } from "../_monitoring/stage-badge";

export const metadata = { title: "Products" };

export default async function ProductsPage() {
  const actor = await requireActor();
  const products = await listStandings();
  const add = can(actor, "products.write") && (
    <ButtonLink href="/products/new" variant="primary">
      New product
    </ButtonLink>
  );
  return (
    <>
      <PageHeader
        title="Products"
        description="Each product has its own baseline price, logs, certificates and launches."
        actions={products.length > 0 && add}
      />
      <Section flush>
        <Table
          label="Products"
          rows={products}
          rowKey={({ id }) => id}
          columns={[
            {
              header: "Product",
              className: "min-w-40",
              cell: ({ key, name, simulated }) => (
                <>
                  <TextLink href={`/products/${key}`}>{name}</TextLink>{" "}
                  {simulated && <Badge icon={false}>Simulated</Badge>}
                  <div className="font-mono text-xs text-muted">{key}</div>
                </>
              ),
            },
            { header: "Status", cell: (product) => <StatusBadge {...product} /> },
            {
              header: "Baseline",
              className: "min-w-48",
              cell: ({ baseline, currency }) => describeBaseline(baseline, currency),
            },
            {
              header: "Certified revenue per offer",
              numeric: true,
              cell: ({ lowerBoundMinor, currency }) =>
                lowerBoundMinor === null ? "—" : formatMoney(lowerBoundMinor, currency),
            },
          ]}
          empty={
            <EmptyState title="No products yet" icon={<RiPriceTag3Line />} action={add}>
              A product is one thing that you price. {add ? "Add one" : "Ask a product manager to add one"}, then import
              a log of its past prices.
            </EmptyState>
          }
        />
      </Section>
    </>
  );
}

function StatusBadge({ deployment, lowerBoundMinor, hasOpenLaunch, hasLog }: Standing) {
  if (deployment) {
    const { stage, terms, counters } = deployment;
    return (
      <StageBadge stage={stage} rampShare={terms.ramp[counters.rampStep]} budget={counters.promises.at(-1)?.first} />
    );
  }
  if (lowerBoundMinor !== null) return <Badge tone="info">{hasOpenLaunch ? "Launch requested" : "Certified"}</Badge>;
  return <Badge>{hasLog ? "Needs a certificate" : "Needs a log"}</Badge>;
}
