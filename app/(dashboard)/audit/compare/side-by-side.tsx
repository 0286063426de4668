import type { ReactNode } from "react";
import { Badge, Hash, ReasonBadge, Section, Table, Time } from "@/app/_components";
import { featureValue } from "@/lib/engine/features";
import { formatMoney, formatPercent } from "@/lib/format";
import type { Comparison } from "@/lib/server/audit/compare-quotes";
import { inputText } from "../_parts/input-text";
import { outcomeOf, QuoteLink } from "../_parts/quote-table";
import { whyThisPrice } from "../_parts/why-this-price";

type Side = Comparison["sides"][number];

export function SideBySide({ sides }: { sides: Side[] }) {
  function line<Value>(label: string, read: (side: Side) => Value, show: (value: Value) => ReactNode = String) {
    const values = sides.map(read);
    return { label, cells: values.map((value) => show(value)), differs: values[0] !== values[1] };
  }
  const hidden = ({ isErased }: Side) => (isErased ? "Erased" : "For auditors only");
  const names = [...new Set(sides.flatMap(({ customer }) => Object.keys(customer?.features ?? {})))];
  const lines = [
    line("Product", ({ row }) => row.product.name),
    line(
      "Time",
      ({ event }) => event.atMs,
      (atMs) => <Time at={atMs} style="second" />,
    ),
    line("Price", ({ event, row }) => formatMoney(event.priceMinor, row.product.currency)),
    line("Baseline price", ({ event, row }) => formatMoney(event.baselineMinor, row.product.currency)),
    line(
      "Reason",
      ({ event }) => event.reason,
      (reason) => <ReasonBadge reason={reason} />,
    ),
    line("In words", ({ event, started }) => whyThisPrice(event, started)),
    line("Probability", ({ event }) => formatPercent(event.probability, 2)),
    line(
      "Model",
      ({ event }) => event.model,
      (hash) => <Hash value={hash} />,
    ),
    line(
      "Revision",
      ({ started }) => started.revisionHash,
      (hash) => <Hash value={hash} />,
    ),
    line("Customer", (side) => side.customer?.customerId ?? hidden(side)),
    ...names.map((name) =>
      line(`Input: ${name}`, (side) =>
        side.customer ? inputText(featureValue(side.customer.features, name)) : hidden(side),
      ),
    ),
    line("Outcome", ({ row }) => outcomeOf(row)),
  ];
  return (
    <Section flush title="Side by side">
      <Table
        label="The two quotes side by side"
        rows={lines}
        columns={[
          { header: "Field", cell: ({ label }) => label, className: "whitespace-nowrap text-muted" },
          ...sides.map(({ row }, place) => ({
            header: <QuoteLink id={row.id} />,
            className: "w-2/5 min-w-44",
            cell: ({ cells }: (typeof lines)[number]) => cells[place],
          })),
          {
            header: "Match",
            cell: ({ differs }) =>
              differs ? (
                <Badge tone="info" icon={false}>
                  Differs
                </Badge>
              ) : (
                <span className="text-muted">Same</span>
              ),
          },
        ]}
      />
    </Section>
  );
}
