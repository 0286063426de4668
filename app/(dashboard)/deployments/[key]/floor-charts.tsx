import { REASON_COLORS, Section, TextLink } from "@/app/_components";
import { formatPercent } from "@/lib/format";
import { Plot, type PlotRow } from "./plot";
import { joinSpans, type View } from "./view";

/** Each promise's line begins at zero revenue with its whole allowance. */
function budgetRows({ report, counters, steps }: View): PlotRow[] {
  const openings = counters.promises
    .filter(({ startedAtMs }) => startedAtMs >= report.span.fromMs && startedAtMs < report.span.untilMs)
    .map(({ startedAtMs, first }) => ({ x: startedAtMs, revenue: 0, floor: 0, settled: first.allowanceMinor }));
  const points = report.points.map(({ atMs, promise, revenueMinor, headroomMinor, coverMinor, reserveMinor }) => ({
    x: atMs,
    href: steps.findLast(({ fromMs }) => fromMs <= atMs)?.href,
    revenue: revenueMinor,
    floor: Math.round(revenueMinor + counters.promises[promise].first.allowanceMinor - headroomMinor),
    settled: Math.round(headroomMinor),
    cover: Math.round(coverMinor),
    reserve: Math.round(reserveMinor),
  }));
  return [...openings, ...points].sort((one, other) => one.x - other.x);
}

export function FloorCharts({ view }: { view: View }) {
  const { report, steps, money, moneyFormat: format, promise, terms, product } = view;
  const forcedSteps = steps.filter((step) => step.sumOf(["forced"]).quotes > 0);
  const forced = joinSpans(forcedSteps.map(({ fromMs, untilMs }) => [fromMs, untilMs]));
  const common = {
    rows: budgetRows(view),
    x: { ...view.timeX, tipFormat: "hour" as const },
    shades: [{ label: "Forced baseline", color: REASON_COLORS.forced, spans: forced }],
    marks: report.marks
      .filter(({ type }) => type !== "excluded")
      .map(({ atMs, label, type }) => ({
        x: atMs,
        label,
        color: type === "stopped" ? ("red" as const) : ("gray" as const),
      })),
  };
  return (
    <div className="grid grid-cols-1 gap-6 lg:grid-cols-2">
      <Section
        title="Revenue against the floor"
        description={`The floor grows by ${money(promise.first.floorMinor)} a customer: the certified baseline less ${formatPercent(terms.beta)}, or (1 − β)·R̲0·t.`}
        actions={<TextLink href={view.rangeHref()}>Quotes</TextLink>}
      >
        <Plot
          {...common}
          summary={`Settled revenue, now ${money(promise.first.settledRevenueMinor)}, against the floor over time`}
          y={{ label: "Cumulative", format, fit: true }}
          series={[
            { key: "revenue", label: "Settled revenue", color: "blue" },
            { key: "floor", label: "Floor, before the allowance", color: "red", look: "dashed" },
          ]}
        />
      </Section>
      <Section
        title="Budget against the reserve"
        description="Prices are forced to the baseline while the budget after open quotes is under the reserve."
        actions={<TextLink href={`/audit/forced?product=${product.key}`}>Forced quotes</TextLink>}
      >
        <Plot
          {...common}
          summary="The settled budget, the budget after open quotes, and the reserve over time"
          y={{ label: "Budget", format }}
          series={[
            { key: "cover", label: "After open quotes", color: "teal", look: "dotted" },
            { key: "settled", label: "Settled", color: "blue" },
            { key: "reserve", label: "Reserve", color: "red", look: "dashed" },
          ]}
        />
      </Section>
    </div>
  );
}
