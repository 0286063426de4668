import { Facts, Lead, Section, Stat, Stats } from "@/app/_components";
import type { CertificateReport } from "@/lib/certify/report";
import { formatCount, formatMoney, formatNumber, formatPercent } from "@/lib/format";
import { METHOD_LABELS } from "../_parts/labels";
import { IntervalChart } from "./interval-chart";

export function Headline({ report }: { report: CertificateReport }) {
  const { currency, rows, overlap, propensities } = report;
  return (
    <>
      <Lead>
        With {formatPercent(1 - report.delta / 2, 3)} confidence, the baseline earns at least{" "}
        <strong>{formatMoney(report.lowerBoundMinor, currency)} an offer</strong> from{" "}
        {report.shift ? "customers like the recent ones" : "customers like those in the log"}
        {propensities.source !== "logged" &&
          `, if the estimated propensities are right${propensities.gamma > 1 ? ` to within a factor of ${propensities.gamma}` : ""}`}
        .
      </Lead>
      <Stats>
        <Stat
          label="Lower bound (R̲0)"
          value={formatMoney(report.lowerBoundMinor, currency)}
          hint="The estimate less the radius"
        />
        <Stat
          label="Estimate"
          value={formatMoney(report.estimateMinor, currency)}
          hint={`From ${formatCount(rows.baselineSales, "sale")} at the baseline price`}
        />
        <Stat
          label="Radius"
          value={formatMoney(report.radiusMinor, currency)}
          hint={`${formatPercent(report.radiusMinor / report.estimateMinor)} of the estimate`}
        />
        <Stat
          label="Effective sample size"
          value={formatNumber(overlap.effectiveSampleSize)}
          hint={`${formatNumber(rows.atBaseline)} of ${formatCount(rows.firstOffers, "offer")} had that price`}
        />
      </Stats>
    </>
  );
}

const ESTIMATORS = {
  dr: "Doubly robust (DR)",
  ips: "Inverse propensity (IPS)",
  snips: "Self-normalised (SNIPS)",
} as const;

export function Bound({ report }: { report: CertificateReport }) {
  const { currency, estimators, textbookRadii, rows, rowsToHalveRadius, laterLowerBoundMinor } = report;
  const money = (minor: number) => formatMoney(minor, currency);
  const method = METHOD_LABELS[report.method];
  const intervals = [
    {
      label: "This certificate",
      valueMinor: report.estimateMinor,
      lowMinor: report.lowerBoundMinor,
      highMinor: report.estimateMinor,
      figure: `${money(report.estimateMinor)} − ${money(report.radiusMinor)}`,
    },
    ...(["dr", "ips", "snips"] as const).map((name) => {
      const { valueMinor, errorMinor } = estimators[name];
      const [lowMinor, highMinor] = [valueMinor - errorMinor, valueMinor + errorMinor];
      return {
        label: ESTIMATORS[name],
        valueMinor,
        lowMinor,
        highMinor,
        figure: `${money(valueMinor)} ± ${money(errorMinor)}`,
      };
    }),
  ];
  const twoFigures = (count: number) => formatNumber(Number(count.toPrecision(2)));
  return (
    <Section
      title="The bound"
      description={`The certificate's bar is its radius. The three usual estimates are there for comparison, each with one standard error${report.shift ? ", and are not reweighted" : ""}.`}
      className="break-inside-avoid"
    >
      <IntervalChart intervals={intervals} boundMinor={report.lowerBoundMinor} currency={currency} />
      <Facts
        items={[
          { label: "Method", value: method.name, hint: method.why },
          {
            label: "Textbook radii",
            value: `Hoeffding ${money(textbookRadii.hoeffdingMinor)}, empirical Bernstein ${money(textbookRadii.bernsteinMinor)}`,
            hint: "What those inequalities would take off the DR estimate.",
          },
          {
            label: "To halve the radius",
            value:
              rowsToHalveRadius === null
                ? "More rows alone cannot"
                : `About ${twoFigures(rowsToHalveRadius)} more rows like these`,
            hint:
              rowsToHalveRadius === null &&
              "Most of it is allowed for doubt in the weights, not for chance in the log.",
          },
          rows.laterOffers > 0 && {
            label: "Returning customers",
            value: `${formatCount(rows.laterOffers, "later offer")} (${formatPercent(rows.laterOffers / rows.used)} of rows), ${
              laterLowerBoundMinor === null
                ? "too few to bound"
                : `earning at least ${money(laterLowerBoundMinor)} each`
            }`,
            hint: "R̲0 uses each customer's first offer. Later ones get a budget of their own, which is no part of the promise.",
          },
        ]}
      />
    </Section>
  );
}
