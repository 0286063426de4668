import { Callout, Facts, Section } from "@/app/_components";
import { BarChart, LineChart } from "@/app/_components/charts";
import type { DesignCoverage } from "@/lib/certify/design-coverage";
import type { Diagnostics } from "@/lib/certify/diagnose";
import type { CertificateReport } from "@/lib/certify/report";
import type { SharedCurveTest } from "@/lib/certify/shared-curve";
import { formatCount, formatNumber } from "@/lib/format";

export function Demand({ demand, report }: { demand: NonNullable<Diagnostics["demand"]>; report: CertificateReport }) {
  const { curve, sampledRows, sharedCurve, distrustsBaseline } = demand;
  const x = { key: "priceMinor", format: { currency: report.currency } };
  const sample =
    sampledRows < report.rows.firstOffers ? `a random ${formatNumber(sampledRows)} of the offers` : "the log";
  return (
    <Section
      title="Demand curve"
      description={`For the average customer, fitted on ${sample}. It assumes that all customers share one curve, shifted by their features. R̲0 does not rest on it.`}
      className="break-inside-avoid"
    >
      <LineChart
        summary="The chance of a sale at each price, with a 95% band"
        data={curve}
        x={x}
        y={{ label: "Chance of a sale", format: "percent" }}
        series={[
          { key: "chance", label: "Fitted", color: "blue" },
          { key: "low", label: "95% band, low", color: "gray" },
          { key: "high", label: "95% band, high", color: "gray" },
        ]}
        height={220}
      />
      <BarChart
        summary="The rows behind each point of the curve"
        data={curve}
        x={{ ...x, label: "Price" }}
        y={{ label: "Bin counts: rows behind each point, once each customer's shift is taken out" }}
        series={[{ key: "rows", label: "Rows", color: "gray" }]}
        height={120}
      />
      {distrustsBaseline && (
        <Callout tone="warn" title="Baseline rows disagree with the randomized ones">
          The baseline price seems to follow something that the log does not show, so the curve leaves those rows out.
        </Callout>
      )}
      <SharedCurve {...sharedCurve} />
    </Section>
  );
}

function SharedCurve({ testedSegments, misfits }: SharedCurveTest) {
  if (testedSegments === 0) {
    return <p className="text-muted">No segment has enough randomized rows to test whether one curve fits it.</p>;
  }
  if (misfits.length === 0) {
    return (
      <Callout tone="good" title="No sign that a segment needs a curve of its own">
        Tested on the randomized rows of {formatCount(testedSegments, "segment")}. A small segment could differ unseen.
      </Callout>
    );
  }
  return (
    <Callout tone="warn" title="One shared demand curve does not fit every segment">
      <ul className="mb-1 list-disc pl-5">
        {misfits.map(({ segment, steepness, rows }) => (
          <li key={segment}>
            Where {segment}, demand falls with price about {formatNumber(steepness, 1)} times as fast as the curve says
            ({formatCount(rows, "randomized row")}).
          </li>
        ))}
      </ul>
      The floor still holds, but learned prices will earn less than they could. Such a segment does better as a product
      of its own.
    </Callout>
  );
}

export function Coverage({ coverage }: { coverage: DesignCoverage }) {
  const { logDeterminant, randomRows, width, weakDirections } = coverage;
  return (
    <Section
      title="What a learner would start from"
      description="V₀ adds up the customers who got a randomized price. Along a weak direction the log says least about what people will pay, so a learner explores there first."
      className="break-inside-avoid"
    >
      <Facts
        items={[
          {
            label: "log det V₀",
            value: formatNumber(logDeterminant, 1),
            hint: `From ${formatCount(randomRows, "randomized row")} in ${formatCount(width, "dimension")}. It is 0 with no log, and larger is better.`,
          },
          ...weakDirections.map(({ eigenvalue, entries }, index) => ({
            label: ["Weakest direction", "Second weakest", "Third weakest"][index],
            value: entries
              .map(({ name, loading }, k) =>
                k === 0 ? name : `${loading * entries[0].loading > 0 ? "with" : "against"} ${name}`,
              )
              .join(", "),
            hint: `Worth about ${formatCount(Math.round(eigenvalue - 1), "row")} (eigenvalue ${formatNumber(eigenvalue, 1)}).`,
          })),
        ]}
      />
    </Section>
  );
}
