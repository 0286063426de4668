import { formatInTimeZone } from "date-fns-tz";
import { dayOf } from "@/lib/day-range";
import { DAY_MS } from "@/lib/durations";
import type { Reason } from "@/lib/engine/reasons";
import { formatMoney } from "@/lib/format";
import type { DeploymentState } from "@/lib/server/deployments/queries";
import type { Report } from "@/lib/server/monitoring/read-report";
import { addUp } from "@/lib/server/monitoring/read-rollups";
import type { ProductView } from "@/lib/server/products/queries";
import type { PlotX } from "./plot";

/** What each part of the page is drawn from. */
export function openView(product: ProductView, deployment: DeploymentState, report: Report, timeZone: string) {
  const { promises } = deployment.counters;
  const { edges, stepMs } = report.axis;
  const { span } = report;
  const quotesHref = (fromMs: number, untilMs: number, reason?: Reason) => {
    // The list is newest first, so ending it at the step's last minute puts the step's own quotes on top.
    const [until, untilTime] = formatInTimeZone(Math.max(fromMs, untilMs - 1), timeZone, "yyyy-MM-dd HH:mm").split(" ");
    const days = { from: dayOf(fromMs, timeZone), until, untilTime };
    return `/audit/quotes?${new URLSearchParams({ product: product.key, ...(reason && { reason }), ...days, timeZone })}`;
  };
  const beganMs =
    promises.find(({ startedAtMs }) => startedAtMs >= span.fromMs && startedAtMs < edges[1])?.startedAtMs ??
    span.fromMs;
  const timeX: PlotX = {
    label: `Time (${timeZone})`,
    format: span.untilMs - span.fromMs > 4 * DAY_MS ? "day" : "hour",
    tipFormat: stepMs < DAY_MS ? "hour" : "day",
    timeZone,
    domain: [edges[0], span.untilMs],
    ticks: ticksOf(edges, stepMs, timeZone).filter((atMs) => atMs <= span.untilMs),
  };
  return {
    ...deployment,
    product,
    report,
    timeZone,
    timeX,
    promise: promises[promises.length - 1],
    money: (minor: number) => formatMoney(minor, product.currency),
    moneyFormat: { currency: product.currency },
    /** The audit trail's list of the quotes in the whole range. */
    rangeHref: (reason?: Reason) => quotesHref(span.fromMs, span.untilMs, reason),
    /** Each step of the time axis, with the quotes behind it. */
    steps: edges.slice(0, -1).map((edgeMs, step) => {
      const fromMs = Math.max(edgeMs, beganMs);
      const rows = report.steps.filter((row) => row.step === step);
      const untilMs = Math.min(edges[step + 1], span.untilMs);
      const sumOf = (reasons?: readonly Reason[]) => addUp(rows.filter((row) => reasons?.includes(row.reason) ?? true));
      const href = quotesHref(fromMs, untilMs);
      // An average is drawn in the middle of its step, where the edge of the chart cannot clip it.
      return { fromMs, untilMs, sumOf, href, middle: { x: (fromMs + untilMs) / 2, tipX: fromMs, href } };
    }),
  };
}
export type View = ReturnType<typeof openView>;

const MOST_TICKS = 8;

/** Midnights when the axis is labelled in days, and otherwise evenly spaced edges. */
function ticksOf(edges: number[], stepMs: number, timeZone: string): number[] {
  const inDays = stepMs < DAY_MS && edges[edges.length - 1] - edges[0] > 4 * DAY_MS;
  const days = inDays ? edges.map((atMs) => dayOf(atMs, timeZone)) : [];
  const candidates = inDays ? edges.filter((_, index) => index > 0 && days[index] !== days[index - 1]) : edges;
  const every = Math.ceil(candidates.length / MOST_TICKS);
  return candidates.filter((_, index) => index % every === 0);
}

/** Joins sorted stretches that touch. */
export function joinSpans(spans: [number, number][]): [number, number][] {
  const joined: [number, number][] = [];
  for (const [from, until] of spans) {
    const last = joined.at(-1);
    if (last && last[1] >= from) last[1] = until;
    else joined.push([from, until]);
  }
  return joined;
}
