import { Section, Table } from "@/app/_components";
import { BarChart } from "@/app/_components/charts";
import type { CertificateReport } from "@/lib/certify/report";
import { supportStatements } from "@/lib/certify/support-statements";
import { formatNumber } from "@/lib/format";
import { formatRange } from "../_parts/labels";

export function Overlap({ report }: { report: CertificateReport }) {
  const { overlap, currency } = report;
  const { prices, segments, segmentCount } = overlap;
  const isBinned = prices.some(({ lowestMinor, highestMinor }) => highestMinor > lowestMinor);
  return (
    <Section title="Price overlap" description="Which prices and segments the log says something about.">
      <ul className="list-disc space-y-1 pl-5">
        {supportStatements(report).map((statement) => (
          <li key={statement}>{statement}</li>
        ))}
      </ul>
      {prices.length > 1 && prices.some(({ otherRows }) => otherRows > 0) && (
        <BarChart
          summary="Offers at each price other than the baseline's, whose own would dwarf them"
          data={prices}
          x={{ key: "lowestMinor", label: isBinned ? "Price, from" : "Price", format: { currency } }}
          y={{ label: "Offers away from the baseline price" }}
          series={[{ key: "otherRows", label: "Offers", color: "blue" }]}
          height={220}
        />
      )}
      {segments.length > 0 && (
        <details className="print:hidden">
          <summary className="link w-fit cursor-pointer">
            {segments.length < segmentCount
              ? `The ${segments.length} least supported of ${formatNumber(segmentCount)} segments`
              : "Support by segment"}
          </summary>
          <div className="mt-3 overflow-hidden rounded-lg border">
            <Table
              label="Support by segment"
              rows={segments}
              columns={[
                { header: "Segment", cell: (row) => row.segment, className: "min-w-40" },
                { header: "Offers", numeric: true, cell: (row) => formatNumber(row.offers) },
                { header: "At the baseline", numeric: true, cell: (row) => formatNumber(row.baselineRows) },
                { header: "Randomized", numeric: true, cell: (row) => formatNumber(row.randomRows) },
                {
                  header: "Prices tried",
                  numeric: true,
                  cell: ({ priceRange }) => (priceRange ? formatRange(priceRange, currency) : "None"),
                },
              ]}
            />
          </div>
        </details>
      )}
    </Section>
  );
}
