import { REASON_COLORS, ReasonBadge, Section, Table, TextLink } from "@/app/_components";
import { REASONS } from "@/lib/engine/reasons";
import { formatNumber, formatPercent } from "@/lib/format";
import { Plot, type PlotRow } from "./plot";
import type { View } from "./view";

const GROUPS = [
  { label: "Learned", color: REASON_COLORS.learned },
  { label: "Randomized", color: REASON_COLORS.random, hatch: 45 },
  { label: "Forced baseline", color: REASON_COLORS.forced, hatch: 135 },
  { label: "Holdout", color: REASON_COLORS.holdout, hatch: 90 },
  { label: "Stopped or frozen", color: REASON_COLORS.stopped, hatch: 0 },
  { label: "Other baseline", color: REASON_COLORS.shadow, hatch: 20 },
].map((group) => ({
  ...group,
  key: group.color,
  reasons: REASONS.filter((reason) => REASON_COLORS[reason] === group.color),
}));

export function ReasonMix({ view }: { view: View }) {
  const { report, steps, money } = view;
  const used = report.reasons.filter(({ quotes }) => quotes > 0);
  const groups = GROUPS.filter(({ reasons }) => used.some(({ reason }) => reasons.includes(reason)));
  const rows = steps.map(({ fromMs, href, sumOf }): PlotRow => {
    const all = sumOf().quotes || 1;
    return {
      x: fromMs,
      href,
      ...Object.fromEntries(groups.map(({ key, reasons }) => [key, sumOf(reasons).quotes / all])),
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
          series={groups.map((group) => ({ ...group, look: "stack" }))}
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
