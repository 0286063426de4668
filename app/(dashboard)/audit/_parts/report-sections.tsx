import type { ReactNode } from "react";
import { Callout, Lead, ReasonBadge, Section, Stat, Stats, Table, TextLink, Time } from "@/app/_components";
import { formatCount, formatMoney, formatNumber, formatTime } from "@/lib/format";
import { LEAST_SEGMENT_QUOTES, type PriceReport, type ReportPlan } from "@/lib/server/audit/price-report";
import { DrawSection } from "./draw-section";
import { QuoteLink } from "./quote-table";

interface ReportProps {
  report: PriceReport;
  plan: ReportPlan;
  /** Where the quotes that paid above the baseline are listed. */
  aboveHref?: string;
  csvLink?: (table: "reasons" | "draws" | "segments") => ReactNode;
}

export function ReportSections({ report, plan, aboveHref, csvLink }: ReportProps) {
  const { currency } = plan.range;
  const money = (minor: number) => formatMoney(minor, currency);
  const total = (name: Exclude<keyof PriceReport["reasons"][number], "reason">) =>
    report.reasons.reduce((sum, row) => sum + row[name], 0);
  const { lowest } = report;
  const baselineOutside = report.reasons.reduce(
    (sum, row) => sum + (row.reason === "learned" || row.reason === "random" ? 0 : row.outsideCorridor),
    0,
  );
  return (
    <>
      <Lead>
        Of {formatCount(total("sales"), "sale")} from {formatCount(total("quotes"), "quote")},{" "}
        <strong>{total("salesAbove") > 0 ? formatNumber(total("salesAbove")) : "none"}</strong> paid above the baseline
        price
        {total("salesAbove") > 0 && (
          <>
            , by <strong>{money(total("aboveMinor"))}</strong> in total
          </>
        )}
        .{total("belowMinor") > 0 && ` Other buyers paid ${money(total("belowMinor"))} below it in total.`}
      </Lead>
      <Stats>
        <Stat
          label="Paid above the baseline"
          value={money(total("aboveMinor"))}
          hint={
            <>
              {money(total("aboveNetMinor"))} after refunds.{" "}
              {aboveHref && <TextLink href={aboveHref}>See who paid</TextLink>}
            </>
          }
        />
        <Stat
          label="Prices off the approved ladder"
          value={formatNumber(total("offLadder"))}
          hint={
            baselineOutside > 0
              ? `Also ${formatCount(baselineOutside, "baseline or frozen price")} outside the corridor, which does not bind them`
              : "Outside the corridor, or between its rungs"
          }
        />
        <Stat
          label={`Lowest price in the 30 days before ${formatTime(Date.parse(plan.prior.day), "UTC", "date")}`}
          value={lowest ? money(lowest.priceMinor) : "None"}
          hint={
            lowest ? (
              <>
                First offered <Time at={lowest.atMs} /> in <QuoteLink id={lowest.quoteId} />
              </>
            ) : (
              "Floorline quoted no price in those days"
            )
          }
        />
      </Stats>
      {report.offLadder.length > 0 && (
        <Callout tone="bad" title="These learned or randomized prices are not on the approved ladder">
          {report.offLadder.map(({ quoteId, priceMinor }) => (
            <span key={quoteId} className="mr-4 inline-block">
              <QuoteLink id={quoteId} /> {money(priceMinor)}
            </span>
          ))}
        </Callout>
      )}
      <Section flush title="Prices by reason" actions={csvLink?.("reasons")}>
        <Table
          label="Prices by reason"
          rows={report.reasons}
          empty="No price was quoted in this period."
          columns={[
            { header: "Reason", cell: ({ reason }) => <ReasonBadge reason={reason} /> },
            { header: "Quotes", numeric: true, cell: ({ quotes }) => formatNumber(quotes) },
            { header: "Sales", numeric: true, cell: ({ sales }) => formatNumber(sales) },
            { header: "Revenue", numeric: true, cell: ({ revenueMinor }) => money(revenueMinor) },
            { header: "Paid above baseline", numeric: true, cell: ({ aboveMinor }) => money(aboveMinor) },
            {
              header: "Outside the corridor",
              numeric: true,
              cell: ({ outsideCorridor }) => formatNumber(outsideCorridor),
            },
          ]}
        />
      </Section>
      {report.draws.length === 0 && (
        <Section
          title="Drawn prices against declared probabilities"
          description="No quote in this period had a chance of a random price."
        />
      )}
      {report.draws.map((draws) => (
        <DrawSection key={draws.revisionHash} draws={draws} currency={currency} actions={csvLink?.("draws")} />
      ))}
      <Section
        flush
        title="Price gaps by segment"
        description={`Average prices offered, by each input. Erased customers, and segments of fewer than ${LEAST_SEGMENT_QUOTES} quotes, are left out.`}
        actions={csvLink?.("segments")}
      >
        <Table
          label="Price gaps by segment"
          rows={report.segments}
          empty="No input has two segments with enough quotes to compare."
          columns={[
            {
              header: "Input",
              cell: ({ feature }, place) =>
                feature === report.segments[place - 1]?.feature ? <span className="sr-only">{feature}</span> : feature,
              className: "font-medium",
            },
            { header: "Segment", cell: ({ level }) => level },
            { header: "Quotes", numeric: true, cell: ({ quotes }) => formatNumber(quotes) },
            { header: "Average price", numeric: true, cell: ({ meanPriceMinor }) => money(meanPriceMinor) },
            { header: "Average baseline", numeric: true, cell: ({ meanBaselineMinor }) => money(meanBaselineMinor) },
            {
              header: "Above the cheapest segment",
              numeric: true,
              cell: ({ gapMinor }) => (gapMinor === 0 ? "Cheapest" : `+${money(Math.round(gapMinor))}`),
            },
          ]}
        />
      </Section>
    </>
  );
}
