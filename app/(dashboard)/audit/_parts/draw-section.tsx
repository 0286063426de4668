import type { ReactNode } from "react";
import { Badge, Section, Time } from "@/app/_components";
import { BarChart } from "@/app/_components/charts";
import { formatCount, formatNumber, formatPercent } from "@/lib/format";
import type { DrawReport } from "@/lib/server/audit/draw-report";

const VERDICTS = {
  "as-declared": <Badge tone="good">As declared</Badge>,
  unlikely: <Badge tone="bad">Unlikely by chance</Badge>,
  "too-few": <Badge>Too few to test</Badge>,
};

export function DrawSection({
  draws,
  currency,
  actions,
}: {
  draws: DrawReport;
  currency: string;
  actions?: ReactNode;
}) {
  const { rungs, pValue } = draws;
  return (
    <Section
      className="break-inside-avoid"
      title={<>Drawn prices against declared probabilities {VERDICTS[draws.verdict]}</>}
      actions={actions}
      description={
        <>
          The revision started <Time at={draws.startedAtMs} /> drew {formatCount(draws.draws, "price")}, where its
          quotes’ declared chances add up to {formatNumber(draws.expectedDraws, 1)}. Each of its{" "}
          {formatNumber(rungs.length)} rungs was to be equally likely.
          {pValue !== null &&
            ` Fair draws are at least this uneven ${formatPercent(pValue, 0)} of the time (Pearson’s χ² test).`}
        </>
      }
    >
      <BarChart
        summary={`How often each of ${rungs.length} prices was drawn, beside the ${formatNumber(rungs[0].expected, 1)} times expected`}
        data={rungs}
        height={200}
        x={{ key: "priceMinor", label: "Price", format: { currency } }}
        y={{ label: "Quotes" }}
        series={[
          { key: "drawn", label: "Drawn" },
          { key: "expected", label: "Expected", color: "gray" },
        ]}
      />
    </Section>
  );
}
