import { EmptyState, REASON_COLORS, Section, TextLink } from "@/app/_components";
import { formatCount, formatPercent } from "@/lib/format";
import { addUp } from "@/lib/server/monitoring/read-rollups";
import { Plot } from "./plot";
import type { View } from "./view";

const mean = (sum: number, count: number) => (count > 0 ? sum / count : null);

export function PriceChart({ view }: { view: View }) {
  const { report, steps, money, moneyFormat: format } = view;
  const learned = addUp(report.reasons.filter(({ reason }) => reason === "learned"));
  const { shadow } = report;
  const compare = ({ quotes, priceMinor, baselineMinor, above, below }: NonNullable<typeof shadow>) =>
    `${money(priceMinor / quotes)} against a baseline of ${money(baselineMinor / quotes)}. ` +
    `${formatPercent(above / quotes, 0)} of them are above it, and ${formatPercent(below / quotes, 0)} below.`;
  const description = shadow
    ? `On the last ${formatCount(shadow.quotes, "shadow quote")} the learner would have averaged ${compare(shadow)}`
    : learned.quotes > 0
      ? `Learned prices average ${compare(learned)}`
      : "No learned price was served in this range.";
  const rows = steps.map(({ middle, sumOf }) => {
    const [all, own] = [sumOf(), sumOf(["learned"])];
    return {
      ...middle,
      learned: mean(own.priceMinor, own.quotes),
      all: mean(all.priceMinor, all.quotes),
      baseline: mean(all.baselineMinor, all.quotes),
    };
  });
  // Fitted to one price, the axis would run from a cent or two below it to a cent or two above.
  const isFlat = new Set(rows.flatMap(({ all, baseline }) => (all === null ? [] : [all, baseline]))).size === 1;
  return (
    <Section
      title="Prices against the baseline"
      description={description}
      actions={<TextLink href={view.rangeHref("learned")}>Learned quotes</TextLink>}
    >
      <Plot
        summary={description}
        rows={rows}
        x={view.timeX}
        y={{ label: "Average price", format, fit: !isFlat }}
        series={[
          { key: "learned", label: "Learned", color: REASON_COLORS.learned },
          { key: "all", label: "All quotes", color: "blue", look: "dotted" },
          { key: "baseline", label: "Baseline", color: "gray", look: "dashed" },
        ]}
      />
    </Section>
  );
}

export function PredictionChart({ view }: { view: View }) {
  const { sampled, predictedSales, sampledSales } = view.report.total;
  const title = "Predicted against actual purchases";
  if (sampled === 0) {
    return (
      <Section title={title}>
        <EmptyState title="No predictions yet">
          They appear when quotes settle under a model that has a view of demand.
        </EmptyState>
      </Section>
    );
  }
  const description =
    `In a sample of ${formatCount(sampled, "settled quote")}, the model expected ` +
    `${formatPercent(predictedSales / sampled)} to buy, and ${formatPercent(sampledSales / sampled)} did.`;
  const rows = view.steps.map(({ middle, sumOf }) => {
    const sums = sumOf();
    return {
      ...middle,
      actual: mean(sums.sampledSales, sums.sampled),
      predicted: mean(sums.predictedSales, sums.sampled),
    };
  });
  return (
    <Section title={title} description={description}>
      <Plot
        summary={description}
        rows={rows}
        x={view.timeX}
        y={{ label: "Share who bought", format: "percent" }}
        series={[
          { key: "actual", label: "Actual", color: "blue" },
          { key: "predicted", label: "Predicted", color: "amber", look: "dashed" },
        ]}
      />
    </Section>
  );
}
