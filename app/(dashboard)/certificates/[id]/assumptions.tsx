import { RiCheckboxCircleFill } from "@remixicon/react";
import { Badge, Facts, Section } from "@/app/_components";
import type { CertificateReport } from "@/lib/certify/report";
import { POSITIVITY_FLOOR } from "@/lib/certify/weights";
import { formatCount, formatNumber, formatPercent } from "@/lib/format";
import { describeBaseline } from "@/lib/logs/describe-policy";
import { SOURCE_LABELS } from "../_parts/labels";

function propensityAssumption({ source, gamma, flooredRows }: CertificateReport["propensities"]): string {
  const within = gamma > 1 ? `right to within a factor of ${gamma} in their odds` : "right";
  if (source === "logged") return `Assumes that the chances recorded for each price are ${within}.`;
  const blind = "and that nothing outside the log's features affected both price and purchase";
  if (source === "supplied-estimate") return `Assumes that the supplied estimates are ${within}, ${blind}.`;
  const floor = `None is taken below ${formatPercent(POSITIVITY_FLOOR)}, which raised ${formatCount(flooredRows, "row")}.`;
  return `Each row's chance was fitted on the other half of the log. ${floor} Assumes that they are ${within}, ${blind}.`;
}

export function Assumptions({ report }: { report: CertificateReport }) {
  const { propensities, baseline, currency } = report;
  const { source, gamma, largestWeight, weightCap, clippedRows } = propensities;
  return (
    <Section title="What it assumes" className="break-inside-avoid">
      <Facts
        items={[
          {
            label: "Baseline",
            value: describeBaseline(baseline, currency),
            hint: "Assumes that customers decide independently, and go on buying as they did in the log. Revenue is the quoted price of sales, before refunds.",
          },
          {
            label: "Propensities",
            value: (
              <>
                <Badge tone={source === "logged" ? "good" : "warn"}>{SOURCE_LABELS[source]}</Badge>{" "}
                {report.sensitivity.length > 0 && <span className="whitespace-nowrap">Γ = {gamma}</span>}
              </>
            ),
            hint: propensityAssumption(propensities),
          },
          weightCap !== null && {
            label: "Weights",
            value: `The largest is ${formatNumber(largestWeight)}; ${clippedRows === 0 ? "none needed clipping" : `${formatCount(clippedRows, "row")} clipped`} at ${formatNumber(weightCap)}`,
            hint: "A weight is how many offers one baseline row stands for. Clipping assumes nothing: it counts the revenue that it leaves out as zero.",
          },
        ]}
      />
    </Section>
  );
}

export function Checks({ report }: { report: CertificateReport }) {
  return (
    <Section
      title="Checked against the logging policy"
      description="A log that fails any of these is refused."
      className="break-inside-avoid"
    >
      <ul className="space-y-2.5">
        {report.checks.map(({ name, finding }) => (
          <li key={name} className="flex gap-2.5">
            <RiCheckboxCircleFill aria-hidden className="mt-0.5 size-4 shrink-0 text-good" />
            <p className="min-w-0">
              <span className="font-medium">{name}.</span> <span className="text-muted">{finding}</span>
            </p>
          </li>
        ))}
      </ul>
    </Section>
  );
}
