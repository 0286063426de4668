import { Button, Callout, Columns, Stat, Stats } from "@/app/_components";
import { BarChart, LineChart } from "@/app/_components/charts";
import { DAY_MS } from "@/lib/durations";
import { THIN_BIN_ROWS } from "@/lib/engine/learners/contract";
import { formatDuration, formatMoney, formatPercent, signedPercent } from "@/lib/format";
import type { LaunchPreview } from "@/lib/server/learning/run-what-if";
import type { WhatIfPanelProps } from "./what-if-panel";

const signed = (share: number) => signedPercent(Math.round(share * 1_000) / 1_000);

function rampUp(days: number | null): string {
  return days === null ? "Over 30 days" : days === 0 ? "At once" : formatDuration(days * DAY_MS);
}

export function Simulation({
  whatIf,
  summary,
  currency,
  onSuggest,
}: LaunchPreview & Pick<WhatIfPanelProps, "currency" | "onSuggest">) {
  const { lift, remedy } = whatIf;
  const bins = summary.bins.map(({ incrementMinor, rows }) => ({
    incrementMinor,
    [rows < THIN_BIN_ROWS ? "thin" : "rows"]: rows,
  }));
  return (
    <>
      <Stats>
        <Stat
          label="Lift over the baseline"
          value={lift ? `${signed(lift.low)} to ${signed(lift.high)}` : "Unknown"}
          hint={
            lift
              ? `${signed(lift.middle)} if demand is as fitted`
              : "The log has too few randomized prices to fit demand"
          }
        />
        <Stat label="Randomized" value={formatPercent(whatIf.randomizedShare)} hint="Of all quotes" />
        <Stat label="Forced to the baseline" value={formatPercent(whatIf.forcedShare)} hint="Of all quotes" />
        <Stat label="Time to ramp up" value={rampUp(whatIf.rampUpDays)} hint="Until the gate stops forcing" />
      </Stats>
      {remedy && (
        <Callout
          tone="warn"
          title="The gate would hold the learner back"
          action={
            onSuggest && (
              <Button onClick={() => onSuggest({ allowanceMinor: remedy.allowanceMinor })}>Raise the allowance</Button>
            )
          }
        >
          An allowance of {formatMoney(remedy.allowanceMinor, currency)} would do
          {remedy.beta !== null && `, and so would a β of ${formatPercent(remedy.beta)}`}.
        </Callout>
      )}
      <Columns>
        <LineChart
          summary="The share of each day’s quotes that are forced to the baseline, and that are randomized."
          data={whatIf.daily}
          x={{ key: "day", label: "Day" }}
          y={{ label: "Share of quotes", format: "percent", min: 0 }}
          series={[
            { key: "forcedShare", label: "Forced", color: "amber" },
            { key: "randomizedShare", label: "Randomized", color: "blue" },
          ]}
          height={180}
        />
        <BarChart
          summary={`Randomized rows in each bin. ${summary.thinBins} of the ${summary.relevantBins} that matter are thin.`}
          data={bins}
          x={{ key: "incrementMinor", label: "Price less the customer’s estimated valuation", format: { currency } }}
          y={{ label: "Randomized rows" }}
          series={[
            { key: "rows", label: "Supported" },
            { key: "thin", label: `Thin: under ${THIN_BIN_ROWS}`, color: "amber" },
          ]}
          height={180}
          stack
        />
      </Columns>
    </>
  );
}
