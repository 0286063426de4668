import { REASON_COLORS, ReasonBadge, Section, Table, TextLink } from "@/app/_components";
import { REASONS } from "@/lib/engine/reasons";
import { formatNumber, formatPercent } from "@/lib/format";
import { Plot, type PlotRow } from "./plot";
import type { View } from "./view";

const GROUPS = (
  [
    ["Learned", REASON_COLORS.learned],
    ["Randomized", REASON_COLORS.random],
    ["Forced baseline", REASON_COLORS.forced],
    ["Holdout", REASON_COLORS.holdout],
    ["Stopped or frozen", REASON_COLORS.stopped],
    ["Other baseline", REASON_COLORS.shadow],
  ] as const
).map(([label, color]) => [label, color, REASONS.filter((reason) => REASON_COLORS[reason] === color)] as const);

export function ReasonMix({ view }: { view: View }) {
  const { report, steps, money } = view;
  const used = report.reasons.filter(({ quotes }) => quotes > 0);
  const groups = GROUPS.filter(([, , reasons]) => used.some(({ reason }) => reasons.includes(reason)));
  const rows = steps.map(({ fromMs, href, sumOf }): PlotRow => {
    const all = sumOf().quotes || 1;
    return {
      x: fromMs,
      href,
      ...Object.fromEntries(groups.map(([, key, reasons]) => [key, sumOf(reasons).quotes / all])),
    };
  });
  return (
    <Section flush title="Why customers saw their price">
      <div className="p-4 sm:px-5">
        <Plot
          summary="The share of quotes with each reason, over time. The table below gives the totals."
          rows={[...rows, { ...rows[rows.length - 1], x: report.span.untilMs }]}
          x={view.timeX}
          y={{ label: "Share of quotes", format: "percent", max: 1 }}
          series={groups.map(([label, color]) => ({ key: color, label, color, look: "stack" }))}
        />
      </div>
      <div className="border-t">
        <Table
          label="Quotes by reason"
          rows={used}
          columns={[
            { header: "Reason", cell: ({ reason }) => <ReasonBadge reason={reason} /> },
            {
              header: "Quotes",
              numeric: true,
              cell: ({ reason, quotes }) => <TextLink href={view.rangeHref(reason)}>{formatNumber(quotes)}</TextLink>,
            },
            { header: "Share", numeric: true, cell: ({ quotes }) => formatPercent(quotes / report.total.quotes) },
            { header: "Average price", numeric: true, cell: (row) => money(row.priceMinor / row.quotes) },
            {
              header: "Bought, of settled",
              numeric: true,
              cell: (row) => formatPercent(row.settledSales / row.settled),
            },
            {
              header: "Revenue a settled quote",
              numeric: true,
              cell: (row) => (row.settled > 0 ? money(row.settledRevenueMinor / row.settled) : "—"),
            },
          ]}
        />
      </div>
    </Section>
  );
}
