"use client";

import { BarChart as TremorBar, LineChart as TremorLine, type CustomTooltipProps } from "@tremor/react";
import type { ReactNode } from "react";
import { formatChartValue, type ChartFormat } from "./chart-format";
import { useTimeZone } from "./time";

const COLORS = ["blue", "amber", "teal", "violet", "red", "gray"] as const;

export type ChartColor = (typeof COLORS)[number];

export interface Series {
  key: string;
  label: string;
  color?: ChartColor;
  /** For a line: its `stroke-dasharray`, so that colour is not all that tells it apart. */
  dash?: string;
  /** For an area: the angle of its stripes in degrees, to the same end. */
  hatch?: number;
  /** For a pale stretch behind the lines. */
  faint?: boolean;
}

export interface ChartProps {
  /** What the chart shows, in a sentence, for those who cannot see it. */
  summary: string;
  /** Rows are evenly spaced. A null leaves a gap. */
  data: readonly object[];
  x: { key: string; label?: string; format?: ChartFormat };
  /** With `fit`, the axis starts near the least value and not at zero. */
  y?: { label?: string; format?: ChartFormat; min?: number; max?: number; fit?: boolean };
  series: Series[];
  height?: number;
}

const colorOf = (series: Series, index: number) => `chart-${series.color ?? COLORS[index % COLORS.length]}`;

function Swatch({ series, index }: { series: Series; index: number }) {
  const color = colorOf(series, index);
  if (!series.dash) {
    const stripes = `repeating-linear-gradient(${series.hatch}deg, transparent 0 3px, rgb(var(--surface)) 3px 4px)`;
    return (
      <span
        className={`size-3 shrink-0 rounded-sm bg-${color} ${series.faint ? "opacity-30" : ""}`}
        style={series.hatch === undefined ? undefined : { backgroundImage: stripes }}
      />
    );
  }
  return (
    <svg aria-hidden width={22} height={10} className={`shrink-0 stroke-${color}`}>
      <line x2={22} y1={5} y2={5} strokeWidth={2} style={{ strokeDasharray: series.dash }} />
    </svg>
  );
}

interface ChartTipProps {
  title: ReactNode;
  series: Series[];
  valueOf: (key: string) => string;
  children?: ReactNode;
}

export function ChartTip({ title, series, valueOf, children }: ChartTipProps) {
  return (
    <div className="space-y-1 rounded-lg border bg-surface px-3 py-2 text-xs shadow-lg">
      <p className="font-medium">{title}</p>
      {series.map((each, index) => (
        <p key={each.key} className="flex items-center gap-2">
          <Swatch series={each} index={index} />
          <span className="mr-auto pr-3 text-muted">{each.label}</span>
          <span className="tabular-nums">{valueOf(each.key)}</span>
        </p>
      ))}
      {children}
    </div>
  );
}

function useTremorProps({ data, x, y = {}, series, height = 260 }: ChartProps) {
  const timeZone = useTimeZone();
  const formatY = (value: unknown, brief = false) => formatChartValue(value, y.format ?? "number", timeZone, brief);
  const rows = data as Record<string, unknown>[];
  const customTooltip = ({ active, label, payload }: CustomTooltipProps) =>
    active && payload?.length ? (
      <ChartTip title={label} series={series} valueOf={(key) => formatY(payload[0].payload[key])} />
    ) : null;
  return {
    data: rows.map((row) => ({ ...row, xLabel: formatChartValue(row[x.key], x.format ?? "number", timeZone) })),
    index: "xLabel",
    categories: series.map(({ key }) => key),
    colors: series.map(colorOf),
    valueFormatter: (value: number) => formatY(value, true),
    customTooltip,
    minValue: y.min,
    maxValue: y.max,
    autoMinValue: y.fit,
    showLegend: false,
    yAxisWidth: 64,
    tickGap: 28,
    noDataText: "Nothing to chart yet",
    style: { height },
  };
}

/** The axis labels and legend round any plot. */
export function ChartFrame({ summary, x, y, series, children }: Omit<ChartProps, "data"> & { children: ReactNode }) {
  const timeZone = useTimeZone();
  const xLabel = x.format === "day" || x.format === "hour" ? `${x.label ?? "Time"} (${timeZone})` : x.label;
  return (
    <figure role="img" aria-label={summary} className="min-w-0 text-xs text-muted">
      <div className="mb-3 flex flex-wrap items-center justify-between gap-x-4 gap-y-1">
        <span className="font-medium">{y?.label}</span>
        <div className="flex flex-wrap gap-x-4 gap-y-1">
          {(series.length > 1 || !y?.label) &&
            series.map((each, index) => (
              <span key={each.key} className="flex items-center gap-1.5">
                <Swatch series={each} index={index} />
                {each.label}
              </span>
            ))}
        </div>
      </div>
      <div className="overflow-hidden text-ink">{children}</div>
      {xLabel && <p className="mt-1 text-center font-medium">{xLabel}</p>}
    </figure>
  );
}

export function LineChart({ step, ...props }: ChartProps & { step?: boolean }) {
  // Tremor has no dashes, so app/globals.css gives them to its lines in order.
  const series = props.series.map((each, index) => ({ ...each, dash: `var(--dash-${index + 1}, none)` }));
  return (
    <ChartFrame {...props} series={series}>
      <TremorLine
        {...useTremorProps({ ...props, series })}
        className="dashed-in-order"
        curveType={step ? "step" : "linear"}
      />
    </ChartFrame>
  );
}

export function BarChart({ stack, ...props }: ChartProps & { stack?: boolean }) {
  // Tremor has no stripes either.
  const series = props.series.map((each, index) => ({ ...each, hatch: [undefined, 45, 135][index] }));
  return (
    <ChartFrame {...props} series={series}>
      <TremorBar {...useTremorProps({ ...props, series })} className="striped-in-order" stack={stack} />
    </ChartFrame>
  );
}
