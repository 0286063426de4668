import { Callout, Facts, Section } from "@/app/_components";
import { BarChart } from "@/app/_components/charts";
import { encodedNames } from "@/lib/engine/encoder";
import type { WarmStartSummary } from "@/lib/engine/learners/warm-start";
import type { Terms } from "@/lib/engine/terms";
import { formatCount, formatMoney, formatNumber, formatPercent } from "@/lib/format";

export function WarmStart({ terms, summary }: { terms: Terms; summary: WarmStartSummary }) {
  const { currency } = terms;
  const columns = encodedNames(terms.encoder);
  return (
    <Section
      title="Warm start"
      description={`What the learner knows on its first day, from ${formatCount(summary.rows, "logged offer")}, ${formatNumber(summary.randomRows)} of them at random prices. The floor does not depend on any of it being right.`}
    >
      {summary.distrustsBaseline && (
        <Callout tone="warn">
          The log&apos;s baseline offers disagree with its random ones, so the learner uses only the random ones.
        </Callout>
      )}
      <Facts
        items={[
          {
            label: "Customers it knows (V₀)",
            value: `${formatPercent(1 - summary.uncoveredShare)} of those in the log can be priced without a random draw first`,
            hint: `log det V₀ is ${formatNumber(summary.logDeterminant, 1)} over ${formatCount(summary.width, "dimension")}, and its condition number is ${formatNumber(summary.conditionNumber, 0)}`,
          },
          {
            label: "Prices it knows (bins)",
            value: `${summary.relevantBins - summary.thinBins} of the ${formatCount(summary.relevantBins, "bin")} that matter are well filled`,
          },
        ]}
      />
      <BarChart
        summary="Logged offers in each bin, by how far the price was from the customer's estimated valuation"
        data={summary.bins.map((bin) => ({ ...bin, refusals: bin.rows - bin.sales }))}
        x={{ key: "incrementMinor", label: "Price less the customer's estimated valuation", format: { currency } }}
        y={{ label: "Logged offers in each bin" }}
        series={[
          { key: "sales", label: "Bought", color: "blue" },
          { key: "refusals", label: "Did not buy", color: "gray" },
        ]}
        height={200}
        stack
      />
      <details open={columns.length <= 8}>
        <summary className="mb-3 font-medium">What each feature adds to a customer&apos;s valuation (θ̂₀)</summary>
        <Facts
          items={summary.thetaMinor.map((minor, column) => ({
            label: column === 0 ? "Before any feature" : columns[column],
            value: formatMoney(minor, currency),
          }))}
        />
        <p className="mt-2 text-xs text-muted">
          A number or a yes/no moves it by this much at its highest, and by the opposite at its lowest.
        </p>
      </details>
    </Section>
  );
}
