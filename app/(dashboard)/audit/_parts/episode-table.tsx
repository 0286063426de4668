import { Table, Time } from "@/app/_components";
import { formatDuration, formatMoney, formatNumber } from "@/lib/format";
import { EPISODE_CAUSES, type Episode } from "@/lib/server/audit/forced-episodes";
import { QuoteLink } from "./quote-table";

export function EpisodeTable({ episodes, currency }: { episodes: Episode[]; currency: string }) {
  return (
    <Table
      label="Episodes of forced baseline plays"
      rows={episodes}
      empty="The safety gate forced no price in this period."
      columns={[
        {
          header: "Began",
          cell: ({ fromMs, continues }) => (
            <>
              {continues && "Before "}
              <Time at={fromMs} />
            </>
          ),
        },
        {
          header: "Lasted",
          numeric: true,
          cell: ({ fromMs, untilMs }) => (untilMs > fromMs ? formatDuration(untilMs - fromMs) : "An instant"),
        },
        {
          header: "Forced",
          numeric: true,
          cell: ({ quotes, continues }) => `${formatNumber(quotes)}${continues ? "+" : ""}`,
        },
        { header: "Cause", cell: ({ cause }) => EPISODE_CAUSES[cause], className: "min-w-56 print:min-w-0" },
        { header: "Budget", numeric: true, cell: ({ coverMinor }) => formatMoney(coverMinor, currency) },
        { header: "Reserve", numeric: true, cell: ({ reserveMinor }) => formatMoney(reserveMinor, currency) },
        { header: "First quote", cell: ({ firstQuoteId }) => <QuoteLink id={firstQuoteId} /> },
      ]}
    />
  );
}
