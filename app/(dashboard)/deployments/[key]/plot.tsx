"use client";

import { useRouter } from "next/navigation";
import {
  Area,
  CartesianGrid,
  ComposedChart,
  Line,
  ReferenceArea,
  ReferenceLine,
  ResponsiveContainer,
  Tooltip,
  XAxis,
  YAxis,
} from "recharts";
import { formatChartValue, type ChartFormat } from "@/app/_components/chart-format";
import { ChartFrame, ChartTip, type ChartColor as Color, type Series } from "@/app/_components/charts";

export interface PlotX {
  label: string;
  format: ChartFormat;
  tipFormat?: ChartFormat;
  timeZone: string;
  domain: [number, number];
  ticks?: number[];
}

/** A `band` reads a pair of values. Unless it has a look, a series is a solid line. */
export interface PlotSeries extends Series {
  color: Color;
  look?: "dashed" | "dotted" | "stack" | "band";
}

export interface PlotRow {
  x: number;
  /** What the tip is headed with, where that is not `x`. */
  tipX?: number;
  /** Where a click leads. */
  href?: string;
  [key: string]: number | number[] | string | null | undefined;
}

interface PlotProps {
  summary: string;
  rows: PlotRow[];
  x: PlotX;
  y: { label: string; format: ChartFormat; fit?: boolean; max?: number };
  series: PlotSeries[];
  marks?: { x: number; label: string; color: Color }[];
  shades?: { label: string; color: Color; spans: [number, number][] }[];
}

const paint = (color: Color) => `rgb(var(--chart-${color}))`;
const DASHES = { solid: "none", dashed: "5 4", dotted: "2 3", stack: undefined, band: undefined };
const AXIS = { tickLine: false, axisLine: false, tick: { fill: "rgb(var(--muted))", fontSize: 12 } };

/** A line cannot show a value that has a gap on both sides. */
function hasLonePoint(rows: PlotRow[], key: string): boolean {
  const has = (index: number) => typeof rows[index]?.[key] === "number";
  return rows.some((_, index) => has(index) && !has(index - 1) && !has(index + 1));
}

/** A chart on a true numeric axis, with marks, shaded stretches and bands, none of which Tremor's charts have. */
export function Plot({ summary, rows, x, y, series, marks = [], shades = [] }: PlotProps) {
  const router = useRouter();
  const formatY = (value: unknown, brief = false): string =>
    Array.isArray(value)
      ? value.map((end) => formatY(end)).join(" to ")
      : formatChartValue(value, y.format, x.timeZone, brief);
  const shown = shades.filter(({ spans }) => spans.length > 0);
  const drawn = series.map((each) => ({ ...each, dash: DASHES[each.look ?? "solid"], faint: each.look === "band" }));
  const legend = [...drawn, ...shown.map(({ label, color }) => ({ key: label, label, color, faint: true }))];
  const isLinked = rows.some((row) => row.href);
  const width = x.domain[1] - x.domain[0];
  return (
    <ChartFrame summary={summary} x={{ key: "x", label: x.label }} y={y} series={legend}>
      <ResponsiveContainer height={240}>
        <ComposedChart
          data={rows}
          margin={{ top: marks.length > 0 ? 18 : 6, right: 20, bottom: 0, left: 0 }}
          style={isLinked ? { cursor: "pointer" } : undefined}
          onClick={(state) => {
            const href = rows[state?.activeTooltipIndex ?? -1]?.href;
            if (href) router.push(href);
          }}
        >
          <defs>
            {series.map(
              ({ key, color, hatch }) =>
                hatch !== undefined && (
                  <pattern
                    key={key}
                    id={`hatch-${key}`}
                    width={6}
                    height={6}
                    patternUnits="userSpaceOnUse"
                    patternTransform={`rotate(${hatch})`}
                  >
                    <rect width={6} height={5} fill={paint(color)} />
                  </pattern>
                ),
            )}
          </defs>
          <CartesianGrid vertical={false} stroke="rgb(var(--line))" />
          <XAxis
            {...AXIS}
            dataKey="x"
            type="number"
            domain={x.domain}
            ticks={x.ticks}
            allowDataOverflow
            minTickGap={20}
            interval="equidistantPreserveStart"
            tickFormatter={(value) => formatChartValue(value, x.format, x.timeZone, true)}
          />
          <YAxis
            {...AXIS}
            width={64}
            domain={[y.fit ? "auto" : 0, y.max ?? "auto"]}
            allowDataOverflow={y.max !== undefined}
            tickFormatter={(value) => formatY(value, true)}
          />
          {shown.flatMap(({ color, spans }) =>
            spans.map(([x1, x2]) => (
              <ReferenceArea
                key={color + x1}
                x1={x1}
                x2={x2}
                fill={paint(color)}
                fillOpacity={0.14}
                ifOverflow="hidden"
              />
            )),
          )}
          {drawn.map(({ key, color, look, dash, hatch }) => {
            const common = { dataKey: key, stroke: paint(color), isAnimationActive: false };
            const fill = hatch === undefined ? paint(color) : `url(#hatch-${key})`;
            const area = { ...common, fill, strokeWidth: 0, activeDot: false };
            if (look === "stack") return <Area key={key} {...area} type="stepAfter" stackId="all" fillOpacity={0.85} />;
            if (look === "band") return <Area key={key} {...area} fillOpacity={0.2} />;
            const dot = hasLonePoint(rows, key) && {
              r: rows.length > 20 ? 1.5 : 3,
              fill: paint(color),
              strokeDasharray: "none",
            };
            return <Line key={key} {...common} dot={dot} strokeWidth={2} strokeDasharray={dash} />;
          })}
          {marks.map(({ x: at, label, color }, index) => {
            // Of marks that crowd together only the last is named. The timeline lists them all.
            const isCrowded = (marks[index + 1]?.x ?? Infinity) - at < width / 4;
            const textAnchor = at - x.domain[0] < width / 8 ? "start" : x.domain[1] - at < width / 8 ? "end" : "middle";
            const name = ({ viewBox }: { viewBox: { x: number } }) => (
              <text x={viewBox.x} y={11} textAnchor={textAnchor} fontSize={11} fill="rgb(var(--muted))">
                {isCrowded ? "" : label}
              </text>
            );
            return <ReferenceLine key={index} x={at} stroke={paint(color)} strokeDasharray="2 3" label={name} />;
          })}
          <Tooltip
            isAnimationActive={false}
            cursor={{ stroke: "rgb(var(--line-strong))" }}
            content={({ active, payload }) => {
              const row: PlotRow | undefined = active ? payload?.[0]?.payload : undefined;
              return (
                row && (
                  <ChartTip
                    title={formatChartValue(row.tipX ?? row.x, x.tipFormat ?? x.format, x.timeZone)}
                    series={drawn}
                    valueOf={(key) => formatY(row[key])}
                  >
                    {row.href && <p className="text-muted">Click for the quotes</p>}
                  </ChartTip>
                )
              );
            }}
          />
        </ComposedChart>
      </ResponsiveContainer>
    </ChartFrame>
  );
}
