import { Facts, Section, Table } from "@/app/_components";
import type { CertificateReport } from "@/lib/certify/report";
import { formatCount, formatMoney, formatNumber, formatPercent } from "@/lib/format";

/** Bars rather than a line, because the values of Γ are not evenly spaced. */
export function Sensitivity({ report }: { report: CertificateReport }) {
  const { sensitivity, currency, propensities } = report;
  if (sensitivity.length === 0) return null;
  const highestMinor = Math.max(...sensitivity.map(({ lowerBoundMinor }) => lowerBoundMinor));
  return (
    <Section
      title="If the propensities are wrong"
      description="R̲0 when each customer's true odds of the baseline price may be Γ times the stated ones, always in the worse direction."
      className="break-inside-avoid"
    >
      <figure aria-label="R̲0 by Γ" className="space-y-2">
        {sensitivity.map(({ gamma, lowerBoundMinor }) => {
          const isCertified = gamma === propensities.gamma;
          return (
            <div key={gamma} className="grid grid-cols-[4rem_minmax(0,1fr)_9rem] items-center gap-x-4 tabular-nums">
              <span className={isCertified ? "font-medium" : "text-muted"}>Γ = {gamma}</span>
              <div
                className={`h-3 rounded-sm ${isCertified ? "bg-chart-blue" : "bg-chart-gray/50"}`}
                style={{ width: `${(100 * lowerBoundMinor) / highestMinor}%` }}
              />
              <span className={`text-right ${isCertified ? "font-medium" : ""}`}>
                {isCertified && "Certified: "}
                {formatMoney(lowerBoundMinor, currency)}
              </span>
            </div>
          );
        })}
      </figure>
    </Section>
  );
}

export function Reweighting({ report: { shift, currency } }: { report: CertificateReport }) {
  if (!shift) return null;
  return (
    <Section
      title={`Reweighted to ${formatCount(shift.recentRows, "recent customer")}`}
      description="Assumes that only the mix of customers moved, not how each kind buys, and that a logistic model of the features captures the move."
      className="break-inside-avoid"
    >
      <Facts
        items={[
          { label: "R̲0 without reweighting", value: formatMoney(shift.unweightedLowerBoundMinor, currency) },
          {
            label: "Allowed for the sample's size",
            value: formatMoney(shift.samplingAllowanceMinor, currency),
            hint: "Already taken off R̲0. A larger sample of recent customers shrinks it.",
          },
          {
            label: "Recent customers unlike the log's",
            value: formatPercent(shift.unsupportedShare),
            hint: "They have a level or a value that the log never saw, and are counted as earning nothing.",
          },
          { label: "Largest reweighting", value: `${formatNumber(shift.largestRatio)} times` },
        ]}
      />
      <div className="overflow-hidden rounded-lg border">
        <Table
          label="Segments that moved most"
          rows={shift.segments}
          empty="No segment's share moved."
          columns={[
            { header: "Segment that moved", cell: (row) => row.segment },
            { header: "In the log", numeric: true, cell: (row) => formatPercent(row.logShare) },
            { header: "Recently", numeric: true, cell: (row) => formatPercent(row.recentShare) },
            { header: "Log, reweighted", numeric: true, cell: (row) => formatPercent(row.reweightedShare) },
          ]}
        />
      </div>
    </Section>
  );
}
